import { afterEach, expect, test, vi } from "vitest";
import { apiError, callTool, endTurn, lastAnswers, startMessagesDouble } from "../../../tools/messages-double/index.js";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { loopAgent, runLoop } from "./loop-fixture.js";
import { creating, failure, newTask, PATH, run } from "./task-fixture.js";

afterEach(() => void vi.unstubAllEnvs());

test("check passes with a key, and sends nothing", async () => {
  const { api, agent } = await loopAgent([endTurn()]);
  await run(agent.check);
  expect([agent.label, agent.warnings, api.requests]).toEqual(["anthropic (claude-sonnet-5-6)", [], []]);
});

test.each([undefined, " "])("a key of %j fails check and run, whatever this process has", async (key) => {
  vi.stubEnv("ANTHROPIC_API_KEY", "dummy-of-the-process");
  const { api, agent } = await loopAgent([endTurn()], { env: { ANTHROPIC_API_KEY: key } });
  expect((await failure(agent.check)).message).toContain("ANTHROPIC_API_KEY");
  expect([(await failure(agent.run(newTask()))).code, api.requests]).toEqual(["missing-key", []]);
});

test.each([
  ["ANTHROPIC_API_KEY", "dummy\nsecret"],
  ["ANTHROPIC_API_KEY", "“dummy-secret”"],
  ["ANTHROPIC_BASE_URL", "secret.invalid:8080"],
  ["ANTHROPIC_BASE_URL", "http://user:secret@127.0.0.1"],
  ["ANTHROPIC_CUSTOM_HEADERS", "secret with no colon"],
])("check names a malformed %s without repeating it", async (name, value) => {
  const { agent } = await loopAgent([endTurn()], { env: { [name]: value } });
  const { message, hint } = await failure(agent.check);
  expect(message).toContain(name);
  expect(message + hint).not.toContain("secret");
});

test("nothing from this process's environment reaches a request", async () => {
  const decoy = await startMessagesDouble([endTurn()]);
  vi.stubEnv("ANTHROPIC_BASE_URL", decoy.env.ANTHROPIC_BASE_URL);
  for (const name of ["API_KEY", "AUTH_TOKEN", "PROFILE"]) vi.stubEnv(`ANTHROPIC_${name}`, "of-the-process");
  vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "x-leak: of-the-process");
  const { api } = await runLoop([endTurn()], {}, { env: { ANTHROPIC_CUSTOM_HEADERS: "X-Team: a:b\r\nX-Two: 2\n" } });
  await decoy.close();
  expect(decoy.requests).toEqual([]);
  expect(api.headers[0]).toMatchObject({ "x-team": "a:b", "x-two": "2" });
  expect(JSON.stringify(api.headers)).not.toContain("of-the-process");
});

test("a token is used when there is no key", async () => {
  const { api } = await loopAgent([endTurn()]);
  const { ANTHROPIC_API_KEY: token, ANTHROPIC_BASE_URL } = api.env;
  const agent = await run(creating("anthropic", { env: { ANTHROPIC_BASE_URL, ANTHROPIC_AUTH_TOKEN: `${token}\n` } }));
  await run(agent.run(newTask()));
  expect([api.headers[0]!.authorization, api.headers[0]!["x-api-key"]]).toEqual([`Bearer ${token}`, undefined]);
});

test("bash sees no ANTHROPIC_ variable, and no copy of the key", async () => {
  const { api, agent } = await loopAgent([callTool("bash", { command: "env" }), endTurn()]);
  const env = { ...api.env, PATH, ANTHROPIC_OTHER: "x", COPY: api.env.ANTHROPIC_API_KEY, KEPT: "yes" };
  await run(agent.run(newTask({ env })));
  const { text } = lastAnswers(api.requests[1]!)[0]!;
  expect(text).toContain("KEPT=yes");
  expect(text).not.toMatch(/ANTHROPIC_|COPY/);
});

test("a key in a file, a reply or an error reaches neither the transcript nor the outcome", async () => {
  const { api, agent } = await loopAgent((_, index) => {
    const text = `It is ${api.env.ANTHROPIC_API_KEY}.`;
    return [callTool("read", { path: ".env" }), apiError(500, { message: text })][index] ?? endTurn(text);
  });
  const task = newTask();
  writeFiles(task.cwd, { ".env": `KEY=${api.env.ANTHROPIC_API_KEY}` });
  const outcome = await run(agent.run(task));
  expect(JSON.stringify([task.transcript(), outcome, api.requests])).not.toContain(api.env.ANTHROPIC_API_KEY);
  expect(task.transcript().match(/\[redacted]/g)).toHaveLength(3);
});

test.each(["anthropic:", "anthropic:two words"])("%j names no model", async (spec) => {
  expect((await failure(creating(spec)))._tag).toBe("AgentSpecError");
});
