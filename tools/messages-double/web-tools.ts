import type { StreamedReply, WebCall } from "./reply.js";
import { type Block, blocksOf, type Message, type MessagesRequest } from "./request.js";

const VERSIONS = /^web_search_(20250305|20260209|20260318)$|^web_fetch_(20250910|20260209|20260309|20260318)$/;

export const isWebTool = ({ name, type = "" }: { name: string; type?: string }): boolean =>
  VERSIONS.test(type) && type.slice(0, -9) === name;

export const isWebResult = ({ type }: Block): boolean => /^web_(search|fetch)_tool_result$/.test(type);

function openCalls(messages: readonly Message[]): Block[] {
  const blocks = messages.flatMap(({ content }) => blocksOf(content));
  const answered = new Set(blocks.filter(isWebResult).map((block) => block.tool_use_id));
  return blocks.filter(({ type, id }) => type === "server_tool_use" && !answered.has(id));
}

/** While a web call is open its tool must still be offered, and the client may send only its own tools' results. */
export function webViolations({ messages, tools = [] }: MessagesRequest): string[] {
  const interrupted = messages.flatMap(({ role, content }, index) =>
    role === "user" && blocksOf(content).some(({ type }) => type !== "tool_result")
      ? openCalls(messages.slice(0, index))
      : [],
  );
  const unoffered = openCalls(messages).filter(({ name }) => !tools.some((tool) => tool.name === name));
  return [...interrupted, ...unoffered].map(({ id }) => `messages: server_tool_use ${id} has no result`);
}

/** The results of the calls that earlier replies left open. */
export const lateResults = ({ messages }: MessagesRequest): object[][] =>
  openCalls(messages).map(({ id = "", input }) => [resultOf(input as WebCall, id)]);

/** The searches that a reply is charged for: those that ran in it and did not fail. */
export const searchesIn = ({ web = [] }: StreamedReply, { messages }: MessagesRequest): number =>
  web.filter((call) => "query" in call && !call.open && !call.error).length +
  openCalls(messages).filter(({ name }) => name === "web_search").length;

/** Each call with its delta, and its result. */
export const webBlocks = (calls: readonly WebCall[], serial: number): object[][] =>
  calls.flatMap((call, index) => {
    const id = `srvtoolu_${serial}_${index}`;
    const input = "query" in call ? { query: call.query } : { url: call.url };
    const use = [
      { type: "server_tool_use", id, name: toolOf(call), input: {}, caller: { type: "direct" } },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ];
    return call.open ? [use] : [use, [resultOf(call, id)]];
  });

const toolOf = (call: WebCall): string => ("query" in call ? "web_search" : "web_fetch");

function resultOf(call: WebCall, tool_use_id: string): object {
  const type = `${toolOf(call)}_tool_result`;
  const content = call.error ? { type: `${type}_error`, error_code: call.error } : foundBy(call);
  return { type, tool_use_id, content, caller: { type: "direct" } };
}

function foundBy(call: WebCall): object {
  if ("query" in call)
    return (call.urls ?? []).map((url) => ({
      type: "web_search_result",
      url,
      title: "A page",
      encrypted_content: "sealed",
    }));
  const source = { type: "text", media_type: "text/plain", data: "The page's text." };
  return { type: "web_fetch_result", url: call.url, content: { type: "document", source } };
}

export const citedBlock = ({ text, url }: NonNullable<StreamedReply["cited"]>): object[] => [
  { type: "text", text: "" },
  {
    type: "citations_delta",
    citation: { type: "web_search_result_location", url, title: "A page", cited_text: text, encrypted_index: "sealed" },
  },
  { type: "text_delta", text },
];
