import { expect, test } from "vitest";
import { callTool, endTurn, type Replies, stopWith } from "../../../tools/messages-double/index.js";
import type { JsonObject, ResultTool } from "../src/agent.js";
import { runLoop } from "./loop-fixture.js";

const SUBMIT: ResultTool = {
  name: "submit",
  description: "Ends the task.",
  inputSchema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
  endsTask: true,
  record: (_, input) => input,
};

async function drafted(replies: Replies) {
  const drafts: JsonObject[] = [];
  const ran = await runLoop(replies, { resultTools: [SUBMIT], onDraft: (partial) => drafts.push(partial) });
  return { ...ran, drafts };
}

const cutAt = (input: string) => stopWith("max_tokens", { calls: [{ name: "submit", input }] });

test("a result is drafted from the middle of a sentence, and no other tool's input is", async () => {
  const text = "One two three four five six.";
  const { drafts, outcome, api } = await drafted([callTool("read", { path: "none" }), callTool("submit", { text })]);
  expect(drafts[0]).toEqual({ text: "One two th" });
  expect(drafts.at(-1)).toEqual({ text });
  expect(outcome.result).toEqual({ text });
  expect(api.requests[0]?.tools?.filter((tool) => "eager_input_streaming" in tool)).toMatchObject([{ name: "submit" }]);
});

test.each([
  [String.raw`{"text":"a \"b\" \\`, 'a "b" \\'],
  ['{"text":"a\\', "a"],
  [String.raw`{"text":"caf\u00e9 \u00`, "café "],
  ['{"text":"a","mo', "a"],
])("an input that stops at %s is drafted as far as it can be read", async (input, text) => {
  expect((await drafted([cutAt(input), endTurn()])).drafts.at(-1)).toEqual({ text });
});

test("a draft holds neither the key nor the start of it", async () => {
  const drafts: JsonObject[] = [];
  const secret = "a-gateway-token-0123456789";
  const key = secret.slice(0, -3);
  await runLoop([cutAt(`{"text":"Use ${secret} or ${key}`), endTurn()], {
    env: { ANTHROPIC_AUTH_TOKEN: secret },
    resultTools: [SUBMIT],
    onDraft: (partial) => drafts.push(partial),
  });
  expect(drafts.at(-1)).toEqual({ text: "Use [redacted] or " });
  expect(JSON.stringify(drafts)).not.toContain("a-gate");
});

test("an input that is not JSON, as eager streaming allows, is asked for again", async () => {
  const { outcome } = await drafted([callTool("submit", '{"text": "a "b" c" "d"}'), callTool("submit", { text: "a" })]);
  expect(outcome).toMatchObject({ status: "finished", result: { text: "a" } });
});
