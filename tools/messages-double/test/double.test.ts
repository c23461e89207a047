import Anthropic from "@anthropic-ai/sdk";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  apiError,
  callTool,
  endTurn,
  promptOf,
  type Replies,
  spendLimit,
  startMessagesDouble,
  streamFault,
} from "../index.js";

const user = (content: unknown) => ({ role: "user", content });
const tool = { name: "look", input_schema: { type: "object" } };
const opening = {
  model: "m",
  max_tokens: 10,
  stream: true,
  system: "Be brief.",
  tools: [tool],
  messages: [user("Hi")],
};

// The SDK adds these from this process's environment whatever it is given.
beforeAll(() => void vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", undefined));

async function start(replies: Replies = [endTurn()]) {
  const api = await startMessagesDouble(replies);
  onTestFinished(api.close);
  const { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseURL } = api.env;
  const client = new Anthropic({ apiKey, baseURL, maxRetries: 0, timeout: 60_000, streamIdleTimeout: 60_000 });
  const send = (change: object = {}, options = {}) =>
    client.messages.stream({ ...opening, ...change } as Anthropic.MessageStreamParams, options).finalMessage();
  return { api, send };
}

const refusal = (reason: RegExp, status = 400) => ({ status, message: expect.stringMatching(reason) });

test("replies play in order through the real SDK, the last repeats, and requests are recorded", async () => {
  const { api, send } = await start([callTool("look", { at: "é😀" }, { usage: { cacheRead: 7 } }), endTurn("Bye.")]);
  expect(await send()).toMatchObject({
    stop_reason: "tool_use",
    content: [{ type: "thinking" }, { type: "tool_use", name: "look", input: { at: "é😀" } }],
    usage: { input_tokens: 100, output_tokens: 50, cache_read_input_tokens: 7 },
  });
  for (const reply of [await send(), await send()]) expect(reply.content[1]).toMatchObject({ text: "Bye." });
  expect([api.requests, api.refusals]).toEqual([[opening, opening, opening], []]);
  expect(api.headers[0]!.authorization).toBe(`Bearer ${api.env.ANTHROPIC_API_KEY}`);
});

test("a function chooses the reply, and a refused request does not reach it", async () => {
  const { send } = await start((request, index) => endTurn(`${promptOf(request)} ${index}`));
  await expect(send({ top_k: 1 })).rejects.toThrow();
  expect((await send()).content[1]).toMatchObject({ text: "Hi 0" });
});

test("a wrong key is a 401, and a missing version a 400", async () => {
  const { send } = await start();
  await expect(send({}, { headers: { authorization: "Bearer wrong" } })).rejects.toMatchObject(
    refusal(/invalid API key/, 401),
  );
  await expect(send({}, { headers: { "anthropic-version": null } })).rejects.toMatchObject(refusal(/version/));
});

const closed = (properties: object) => ({ type: "object", additionalProperties: false, properties });
const strict = (input_schema: object) => ({ tools: [{ name: "t", strict: true, input_schema }] });

test.each<[object, RegExp]>([
  [{ temperature: 1 }, /temperature/],
  [{ top_p: 1 }, /top_p/],
  [{ top_k: 1 }, /top_k/],
  [{ tool_choice: { type: "any" } }, /forced/],
  [{ tool_choice: { type: "tool", name: "look" } }, /forced/],
  [{ thinking: { type: "enabled", budget_tokens: 2000 } }, /budget/],
  [{ max_tokens: 0 }, /max_tokens/],
  [{ messages: [] }, /at least one/],
  [{ messages: [user("Hi"), { role: "assistant", content: "{" }] }, /prefill/],
  [{ messages: [user("")] }, /empty/],
  [{ messages: [user([])] }, /empty/],
  [{ messages: [user([{ type: "text", text: " " }])] }, /empty/],
  [{ messages: [user("\ud83d")] }, /surrogate/],
  [{ messages: [user([{ type: "tool_result", tool_use_id: "x" }])] }, /answers no tool_use/],
  [{ tools: [tool, tool] }, /unique/],
  [{ tools: [{ ...tool, name: "a.b" }] }, /valid name/],
  [{ tools: [{ name: "t", input_schema: { type: "array" } }] }, /must be an object/],
  [strict({ type: "object" }), /additionalProperties/],
  [strict(closed({ a: { oneOf: [] } })), /oneOf/],
  [strict(closed({ a: { not: {} } })), /not is not/],
  [strict(closed({ a: { type: "integer", minimum: 1 } })), /minimum/],
  [strict(closed({ a: { type: "array", items: { type: "string", maxLength: 1 } } })), /maxLength/],
  [
    strict({ ...closed({ a: { $ref: "#/$defs/a" } }), $defs: { a: closed({ b: { $ref: "#/$defs/a" } }) } }),
    /recursion/,
  ],
  [{ output_config: { format: { type: "json_schema", schema: { type: "object" } } } }, /additionalProperties/],
])("%j is refused", async (change, reason) => {
  const { api, send } = await start();
  await expect(send(change)).rejects.toMatchObject(refusal(reason));
  expect(api.refusals).toEqual([expect.stringMatching(reason)]);
});

test("a strict schema may have a property that is named like a keyword", async () => {
  await expect((await start()).send(strict(closed({ minimum: { type: "integer" } })))).resolves.toBeDefined();
});

describe("a second turn", () => {
  async function secondTurn() {
    const { send } = await start([callTool("look", {}), endTurn()]);
    const [thinking, call] = (await send()).content as [Anthropic.ThinkingBlock, Anthropic.ToolUseBlock];
    const answer = { type: "tool_result", tool_use_id: call.id, content: "Seen." };
    const history = ({
      first = "Hi" as unknown,
      said = [thinking, call] as object[],
      answers = [answer] as object[],
    }) => ({
      messages: [user(first), { role: "assistant", content: said }, user(answers)],
    });
    return { send, thinking, call, answer, history };
  }
  type Turn = Awaited<ReturnType<typeof secondTurn>>;
  const text = { type: "text", text: "More." };

  test("is accepted when it only appends, wherever the cache points are", async () => {
    const { send, history, answer } = await secondTurn();
    const first = [{ text: "Hi", type: "text", cache_control: { type: "ephemeral" } }];
    expect((await send(history({ first, answers: [answer, text] }))).stop_reason).toBe("end_turn");
  });

  test.each<[string, (turn: Turn) => object, RegExp]>([
    ["an earlier message changed", (t) => t.history({ first: "Hello" }), /signature/],
    ["the system prompt changed", (t) => ({ ...t.history({}), system: "Other." }), /signature/],
    ["the tools changed", (t) => ({ ...t.history({}), tools: [tool, { ...tool, name: "more" }] }), /signature/],
    ["the thinking changed", (t) => t.history({ said: [{ ...t.thinking, thinking: "Other." }, t.call] }), /signature/],
    ["the thinking dropped", (t) => t.history({ said: [t.call] }), /not passed back/],
    ["the call unanswered", (t) => t.history({ answers: [text] }), /not answered/],
    ["text before the result", (t) => t.history({ answers: [text, t.answer] }), /come first/],
    ["the call answered twice", (t) => t.history({ answers: [t.answer, t.answer] }), /twice/],
    ["an empty error", (t) => t.history({ answers: [{ ...t.answer, is_error: true, content: "" }] }), /empty/],
  ])("is refused with %s", async (_, change, reason) => {
    const turn = await secondTurn();
    await expect(turn.send(change(turn))).rejects.toMatchObject(refusal(reason));
  });
});

test.each([
  [apiError(529), { status: 529, type: "overloaded_error" }, {}],
  [spendLimit(), { status: 429, errorCode: "enforced_spend_limit_reached" }, {}],
  [streamFault("error-event"), { status: undefined, type: "overloaded_error" }, {}],
  [streamFault("early-end"), { message: expect.stringMatching(/stream ended/) }, {}],
  [streamFault("dropped-socket"), { message: expect.stringMatching(/terminated|closed|connection/i) }, {}],
  [streamFault("silence"), { name: "APIConnectionTimeoutError" }, { streamIdleTimeout: 100 }],
  [streamFault("no-response"), { name: "APIConnectionTimeoutError" }, { timeout: 100 }],
])("the fault %j reaches the SDK as an error", async (reply, error, options) => {
  await expect((await start([reply])).send({}, options)).rejects.toMatchObject(error);
});
