import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { readLogs } from "../../run-store/src/logs.js";
import { listRuns, readReport } from "../../run-store/src/read-run.js";
import { clean } from "../src/clean.js";
import { land } from "../src/index.js";
import { branchOf, codeFor, planOf, project, refusal, sliceOf, testFile } from "./project.js";

const pair = planOf([sliceOf("a"), sliceOf("b")]);
const stuck = { b: { "code-writer": [{ ...codeFor("b", {}, "half"), result: { blocked: "Why?" } }, codeFor("b")] } };
const refsOf = (app: ReturnType<typeof project>) => app.git("for-each-ref", "--format=%(refname)").split("\n");

test("clean keeps all that is not merged, so the run still resumes, and removes it once it is", async () => {
  const app = project();
  const here = { dir: app.dir, env: app.env };
  await app.cook(pair, stuck, { replan: "off" });
  const before = refsOf(app);
  expect(await clean(here)).toMatchObject({ removed: [] });
  expect(refsOf(app)).toEqual(before);

  await app.answer("b", { text: "Because." });
  const branch = branchOf(await app.resume());
  expect((await clean(here)).kept).toContain(`refs/heads/${branch}`);
  await land(here);
  expect(await clean(here)).toMatchObject({ kept: [] });
  expect(refsOf(app)).toEqual(["refs/heads/main"]);
});

test("--force removes unlanded work and the run's folder, but never a branch that is checked out", async () => {
  const app = project();
  const run = await app.cook(pair, stuck, { replan: "off" });
  app.git("checkout", "--quiet", run.partialBranch!);
  await clean({ dir: app.dir, env: app.env, force: true });

  expect(refsOf(app)).toEqual([`refs/heads/${run.partialBranch}`, "refs/heads/main"]);
  expect(existsSync(run.folder)).toBe(false);
});

test("a run that is going on can be neither cleaned nor resumed", async () => {
  const app = project();
  const stop = new AbortController();
  let begun: () => void;
  const going = new Promise<void>((resolve) => (begun = resolve));
  const running = app.cook(
    pair,
    { "*": {}, a: { "test-writer": [{ sleep_ms: 600_000 }] } },
    { signal: stop.signal, onProgress: () => begun() },
  );
  await going;

  for (const attempt of [() => clean({ dir: app.dir, env: app.env, force: true }), () => app.resume()])
    expect(await refusal(attempt())).toMatchObject({ kind: "environment", findings: [{ code: "run-held" }] });
  stop.abort();
  await running;
});

test("runs are listed latest first", async () => {
  const app = project();
  const first = await app.cook(pair, stuck, { replan: "off" });
  const second = await app.cook(pair);

  expect(await listRuns({ dir: app.dir, env: app.env })).toMatchObject([
    { runId: second.runId, status: "completed", landed: 2 },
    { runId: first.runId, status: "halted", landed: 1, slices: 2 },
  ]);
});

test("a unit's logs hold its prompts and test output in order, with keys removed", async () => {
  const app = project({ "brunch.yaml": "env: { pass: [PAYMENTS_API_KEY] }\n" });
  const env = { ...app.env, PAYMENTS_API_KEY: "swordfish-0123456789" };
  const prints = testFile('import "../src/a.mjs";', { a: 'console.log("key=" + process.env.PAYMENTS_API_KEY)' });
  await app.cook(pair, { a: { "test-writer": [{ write: { "tests/a.test.mjs": prints } }] } }, { env });
  const { entries } = await readLogs({ dir: app.dir, env: app.env, unit: "a" });

  expect(entries.map(({ title }) => title.replace(/ on \w+/, "")).slice(0, 4)).toEqual([
    "test-writer-1",
    "tests: exit 1",
    "code-writer-1",
    "tests: exit 0",
  ]);
  expect(JSON.stringify(entries)).toContain("key=[redacted]");
  expect(JSON.stringify(entries)).not.toContain("swordfish");
  expect((await refusal(readLogs({ dir: app.dir, env, unit: "../.." }))).message).toContain("no unit");
});

test("a key that a failing test prints is in neither the report nor the run's summary", async () => {
  const app = project({ "brunch.yaml": "env: { pass: [PAYMENTS_API_KEY] }\n" });
  const env = { ...app.env, PAYMENTS_API_KEY: "swordfish_0123456789" };
  const fails = testFile("", { a: 'assert.fail("refused " + process.env.PAYMENTS_API_KEY)' });
  const turns = { a: { "test-writer": [{ write: { "tests/a.test.mjs": fails } }] } };
  const run = await app.cook(planOf([sliceOf("a")]), turns, { env, maxRetries: 1, replan: "off" });
  const { markdown } = await readReport({ dir: app.dir, env: app.env });

  expect(run.slices[0]!.happened).toContain("refused [redacted]");
  expect(markdown + JSON.stringify(run)).not.toContain("swordfish");
});

test("the logs of `plan` say where those of planning a spec are", async () => {
  const app = project();
  const query = { dir: app.dir, env: app.env, unit: "plan" };
  expect((await refusal(readLogs(query))).findings[0]!.hint).toContain(".git/brunch/plans/");
  await app.cook(pair, stuck, { replan: "off" });
  expect((await readLogs(query)).note).toContain(".git/brunch/plans/");
});
