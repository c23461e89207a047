import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import type { InputOf } from "@brunchkit/capabilities/workspace";
import { expect, onTestFinished, test } from "vitest";
import { lastAnswers, promptOf, startMessagesDouble } from "../../../tools/messages-double/index.js";
import { planOf, sliceOf } from "../../../tools/testing/random-plans.js";
import { testsFor } from "../../../tools/testing/scripted-edits.js";
import { serverOf } from "./server-client.js";
import { HELD_OUT, roleOf, SAID, slugModel } from "./slug-model.js";
import { BIN, user } from "./user.js";

test("a whole interview through `brunch agent` becomes a branch, and its examples are held out", async () => {
  const me = user();
  const before = me.state();
  const double = await startMessagesDouble(slugModel());
  onTestFinished(double.close);
  const TMPDIR = path.join(me.outside, "tmp");
  mkdirSync(TMPDIR);
  const { call, child, ended, lines } = serverOf(me, ["agent"], { ...double.env, TMPDIR });
  const requestsOf = (...roles: string[]) => double.requests.filter((request) => roles.includes(roleOf(request)));

  const { specId } = await call("spec.create", { title: "Slugs" });
  const { chatId } = await call("chat.getPrimary", { specId });
  const responses: Omit<InputOf<"turn.submitResponse">, "chatId">[] = [
    { text: SAID.goal },
    { action: "accept" },
    { option: 1 },
    { action: "accept" },
    { comments: { R1: SAID.comment } },
    { action: "accept" },
    { text: SAID.examples },
    { action: "accept" },
  ];
  const asked = [];
  for (const response of responses) {
    const chat = await call("chat.ensureReady", { chatId });
    expect(chat).not.toHaveProperty("captureProblem");
    asked.push(chat.turns.at(-1)!);
    await call("turn.submitResponse", { chatId, turn: chat.turns.length, ...response });
  }

  expect(asked.map((turn) => `${"phase" in turn && turn.phase} ${turn.kind}`)).toEqual([
    "grounding question",
    "grounding summary",
    "design question",
    "design summary",
    "requirements review",
    "requirements review",
    "criteria question",
    "criteria review",
  ]);
  expect(await call("chat.ensureReady", { chatId })).toMatchObject({ phase: "done", waitingFor: "nobody" });
  expect(lastAnswers(requestsOf("submit_turn")[1]!)[0]?.text).toContain("export const base = 1;");
  expect(asked[1]).toMatchObject({ findings: [{ file: "src/base.mjs", provisional: false }] });
  expect(promptOf(requestsOf("submit_turn")[5]!)).toContain(SAID.comment);
  expect(promptOf(requestsOf("submit_observation")[1]!)).toContain("did not say");
  expect((await call("spec.read", { specId })).items).toMatchObject([
    { kind: "goal", quote: "so that links are readable", source: { file: chatId, line: 2 } },
    { kind: "decision", quote: SAID.option },
    { code: "R1", content: "Export slug(title), in lower case." },
    { code: "EX1", polarity: "positive", quote: "Zebra Quartz gives zebra-quartz" },
    { code: "EX2", polarity: "negative" },
    { code: "AC1", checkability: "automated" },
  ]);
  expect((await call("spec.getStatus", { specId })).state).toBe("ready");

  const { runId } = await call("run.serve", { spec: specId, review: "full" });
  const run = await call("run.wait", { runId, timeoutMs: 250_000 });
  expect(run).toMatchObject({ status: "completed", cost: { budget: 20 }, agent: { scripted: false } });
  expect((await call("spec.getStatus", { specId })).state).toBe("done");
  child.stdin.end();
  expect([(await ended).exit, (await lines.next()).done, double.refusals]).toEqual([0, true, []]);
  expect([me.state(), readdirSync(TMPDIR).filter((name) => name.startsWith("brunch-"))]).toEqual([before, []]);

  // Only the second example tells the first code from the second.
  expect(me.show(run.branch!, "src/slug.mjs")).toContain("words.length === 0");
  const shielded = requestsOf("test-writer", "code-writer", "report_findings");
  expect(new Set(shielded.map(roleOf)).size).toBe(3);
  expect(JSON.stringify(shielded)).not.toMatch(HELD_OUT);
  expect(JSON.stringify(requestsOf("submit_examples"))).toMatch(HELD_OUT);
  me.git("checkout", "--quiet", run.branch!);
  const tested = execFileSync("node", ["--test", "--test-reporter=tap"], {
    cwd: me.dir,
    env: me.env,
    encoding: "utf8",
  });
  expect(tested).toMatch(/# pass 3\n# fail 0/);
});

const GREETING = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };

test.each([
  ["agent", "SIGTERM", 130],
  ["mcp", "SIGINT", 130],
  ["mcp", "the end of its input", 0],
] as const)("`brunch %s`, on %s, interrupts its run and exits %i", async (command, ending, exit) => {
  const me = user();
  const [, ...agent] = me.plan(planOf([sliceOf("a")]), {
    a: { "test-writer": [{ ...testsFor("a"), sleep_ms: 250_000 }] },
  });
  const { ask, child, ended } = serverOf(me, [command, ...agent, "--budget", "2", "--json"]);
  const rpc = async (method: string, params: object) => (await ask({ jsonrpc: "2.0", method, params })).result;
  const call = async (name: string, input: object) =>
    command === "agent"
      ? (await ask({ capability: name, input })).output
      : (await rpc("tools/call", { name: name.replace(".", "_"), arguments: input })).structuredContent;
  if (command === "mcp") await rpc("initialize", GREETING);
  const { runId } = await call("run.cook", { approval: (await call("run.propose", {})).approval });

  if (ending === "the end of its input") child.stdin.end();
  else child.kill(ending);
  expect((await ended).exit).toBe(exit);
  expect((await me.json("status", runId)).value).toMatchObject({ status: "interrupted", cost: { budget: 2 } });
});

test("changes are signed `agent`, and a closed stdout ends `brunch agent` quietly", async () => {
  const me = user({ "PRD.md": "# A\n\n## Requirements\n\n- Export a.\n" });
  const { call, child, ended } = serverOf(me, ["agent"]);
  const { specId } = await call("spec.import", { path: "PRD.md" });
  expect((await call("changeset.log", { specId })).changesets).toMatchObject([{ author: "agent" }]);

  child.stdout.destroy();
  child.stdin.write('{"capability":"spec.list"}\n');
  expect(await ended).toEqual({ exit: 0, stderr: "" });
});

test("--research with another agent is refused before any request", async () => {
  expect(await user().brunch("mcp", "--research", "--agent", "command:node", "--confine", "off")).toMatchObject({
    exit: 2,
    stdout: "",
    stderr: expect.stringContaining("--research needs the built-in agent"),
  });
});

test("a copy of the CLI with no libsql in reach still plans a file, and cooks it", async () => {
  const me = user({ "PRD.md": "# A\n\n## Requirements\n\n- Export a.\n" });
  for (const part of ["bin", "dist", "package.json"])
    cpSync(path.join(BIN, "../..", part), path.join(me.outside, "cli", part), { recursive: true });
  const copy = (...args: string[]) => me.start("node", [path.join(me.outside, "cli/bin/brunch.js"), ...args]).ended;

  expect(await copy("plan", "PRD.md", "--no-model")).toMatchObject({ exit: 0 });
  expect(await copy(...me.plan(planOf([sliceOf("a")])), "--yes")).toMatchObject({ exit: 0 });
  expect(await copy("status")).toMatchObject({ exit: 0 });
});
