import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import type { SuiteCheck } from "../src/checks/suite.js";
import { briefly, manifest, suiteCheck, testFile, type TestProject, testProject } from "./project.js";

const FILE = "test/a.test.js";
const CHANGED = 'const changed = fs.existsSync("changed");';

/** The suite's problems on a commit that adds the file `changed`. */
async function problemsOf(project: TestProject, more: Partial<SuiteCheck> = {}): Promise<string[]> {
  const check = suiteCheck(project.change({ changed: "" }), project.base, { confirm: true, ...more });
  return briefly((await project.verify({}, (verifier) => verifier.checkSuite(check))).problems);
}

test("a change is blamed for what it breaks, skips or loses, and not for old failures", async () => {
  const tests = { old: "assert.fail()", breaks: "assert(!changed)", skips: "if (changed) t.skip()" };
  const project = testProject({ [FILE]: testFile(tests, `${CHANGED} if (!changed) test("lost", () => {});`) });
  expect(await problemsOf(project)).toEqual([
    `failed: ${FILE} › breaks`,
    `missing: ${FILE} › lost`,
    `skipped: ${FILE} › skips`,
  ]);
  expect(project.warnings).toEqual([]);
});

test("a target is not excused as an old failure, and is run even if the test script leaves it out", async () => {
  const project = testProject({
    "package.json": manifest({ scripts: { test: `node --test ${FILE}` } }),
    [FILE]: testFile({ old: "assert.fail()" }),
    "checks/b.js": testFile({ hidden: "assert.fail()" }),
  });
  expect(await problemsOf(project, { targets: [FILE, "checks/b.js"], confirm: false })).toEqual([
    `failed: ${FILE} › old`,
    "failed: checks/b.js › hidden",
  ]);
});

test("a tree that has been verified is not verified again, under any commit", async () => {
  const project = testProject({ [FILE]: testFile({ passes: "" }) });
  const commit = project.change({});
  const [, verdict, run] = await project.verify({}, (verifier) =>
    Effect.all([
      verifier.baseline(project.base),
      verifier.checkSuite(suiteCheck(commit, project.base, { targets: [FILE] })),
      verifier.runFiles({ commit, reference: project.base, files: [FILE] }),
    ]),
  );
  expect([verdict, run.tests.length, project.commands.length]).toEqual([{ problems: [], passed: 1, excused: 0 }, 1, 1]);
});

const failsOnce = testFile({ wavers: "if (changed) assert(run() > 1)" }, CHANGED);

test("an old test that fails and then passes on the same tree is flaky: reported, recorded and not blamed", async () => {
  const project = testProject({ [FILE]: failsOnce });
  expect(await problemsOf(project)).toEqual([]);
  expect(project.warnings).toEqual([`Flaky: ${FILE} › wavers both failed and passed on the same tree.`]);
  expect(project.commands.map(({ results }) => results?.tests[0]?.status)).toEqual(["passed", "failed", "passed"]);
});

test("the change's own target gets no second run", async () => {
  const project = testProject({ [FILE]: failsOnce });
  expect(await problemsOf(project, { targets: [FILE], strict: [FILE] })).toEqual([`failed: ${FILE} › wavers`]);
});

test("a test that has begun to fail on the tip too is reported, and not blamed", async () => {
  const project = testProject({ [FILE]: testFile({ expires: "assert.equal(run(), 1)" }) });
  expect(await problemsOf(project)).toEqual([]);
  expect(project.warnings).toContainEqual(expect.stringContaining("without the change too"));
});

/** Ends the runner that started this test file, once the report has the first file's result in it. */
const BREAK_OFF = `{
  const report = process.execArgv.join("\\n").match(/--require=(.*)preload.cjs/)[1] + "report.jsonl";
  while (!fs.readFileSync(report, "utf8").includes('"result"')) await new Promise((go) => setTimeout(go, 10));
  process.kill(process.ppid, "SIGKILL");
}`;

test("a second run of the tip that breaks off excuses nothing", async () => {
  const dies = `if (!changed && run() > 1) ${BREAK_OFF}`;
  const project = testProject({
    "package.json": manifest({ scripts: { test: "node --test --test-concurrency=1" } }),
    [FILE]: testFile({ passes: "" }),
    "test/z.test.js": testFile({ stays: "" }, `${CHANGED} ${dies} if (!changed) test("lost", () => {});`),
  });
  expect(await problemsOf(project)).toEqual(["missing: test/z.test.js › lost"]);
  expect(project.commands.at(-1)?.results?.complete).toBe(false);
});

test("a tip whose suite never reaches its end is nothing to compare with", async () => {
  const dies = `if (!changed) ${BREAK_OFF}`;
  const project = testProject({
    "package.json": manifest({ scripts: { test: "node --test --test-concurrency=1" } }),
    [FILE]: testFile({ passes: "" }),
    "test/z.test.js": testFile({ stays: "" }, `${CHANGED} ${dies}`),
  });
  const check = suiteCheck(project.change({ changed: "" }), project.base);
  const error = await project.verify({}, (verifier) => Effect.flip(verifier.checkSuite(check)));
  expect(error._tag).toBe("InfraError");
});
