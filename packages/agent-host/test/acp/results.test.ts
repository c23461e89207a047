import { expect, test } from "vitest";
import { runFake } from "./fake-fixture.js";

const saying = (text: string) => `await say(${JSON.stringify(text)});`;
const writing = (text: string) =>
  `fs.writeFileSync(/^BRUNCH_RESULT is (.*)/m.exec(prompt)[1], ${JSON.stringify(text)});`;
const block = (info: string, text = '{"findings": []}') => `\`\`\`${info}\n${text}\n\`\`\``;

test.each([
  ["writer", false],
  ["reader", true],
])("a %s's prompt says how to hand back", async (name, readOnly) => {
  const { task } = await runFake('fs.writeFileSync("prompt", prompt)', { readOnly });
  await expect(task.read("prompt").replaceAll(task.scratch, "/scratch")).toMatchFileSnapshot(
    `../snapshots/acp-${name}-prompt.txt`,
  );
});

test("the file that the prompt names is the result, whatever the message says", async () => {
  const { outcome } = await runFake(writing('{"a": 1}') + saying(block("json brunch-result")), { readOnly: true });
  expect(outcome.result).toEqual({ a: 1 });
});

test("a result file that is not JSON is a problem, and no result", async () => {
  const { outcome } = await runFake(writing("{oops"));
  expect([outcome.result, outcome.resultProblem]).toEqual([undefined, expect.stringContaining("not valid JSON")]);
});

test("an agent that takes more folders is given the result's", async () => {
  const { task } = await runFake({
    initialize:
      "return { protocolVersion: 1, agentCapabilities: { sessionCapabilities: { additionalDirectories: {} } } }",
    session: 'fs.writeFileSync("more", params.additionalDirectories.join())',
  });
  expect(task.read("more")).toBe(task.scratch);
});

test.each([
  ["a marked block", false, `Here:\n${block("json brunch-result")}\nBye.`],
  ["a closing JSON block", true, `${block("js", "code")}\nSo:\n${block("json").replaceAll("\n", "\r\n")}\n`],
  ["a message that is all JSON", true, '{"findings": []}'],
])("with no file, %s is the result (read-only: %s)", async (_, readOnly, message) => {
  const { task, outcome } = await runFake(saying(message), { readOnly });
  expect(outcome.result).toEqual({ findings: [] });
  expect(task.transcript()).toContain("the result is taken from the last message");
});

test.each([
  ["JSON that a writer shows", false, saying(`It now prints:\n${block("json", '{"blocked": true}')}`)],
  ["JSON that a reader quotes in passing", true, saying(`The fixture holds\n${block("json")}\nwhich is wrong.`)],
  ["a block in an earlier message", true, `${saying(block("json"))} await say("Wait, no.", { messageId: "2" })`],
  ["a block in a turn that was cut short", true, `${saying(block("json"))} return { stopReason: "max_tokens" }`],
])("%s is not a result", async (_, readOnly, turn) => {
  const { outcome } = await runFake(turn, { readOnly });
  expect([outcome.result, outcome.resultProblem]).toEqual([undefined, undefined]);
});

test("a marked block that holds no object is a problem", async () => {
  const { outcome } = await runFake(saying(block("json brunch-result", "[]")));
  expect(outcome.resultProblem).toContain("must hold a JSON object");
});
