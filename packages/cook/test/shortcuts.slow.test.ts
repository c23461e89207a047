import { expect, test } from "vitest";
import {
  BASE_FILES,
  branchOf,
  codeFor,
  epicOf,
  logOf,
  outcomes,
  planOf,
  project,
  reportOf,
  sliceOf,
  stepsOf,
  testFile,
  testsFor,
} from "./project.js";

const plan = planOf([sliceOf("a")]);
const withScripts = (scripts: object) =>
  JSON.stringify({ type: "module", scripts: { test: "node --test", ...scripts } });
const LINT = `import fs from "node:fs";
for (const folder of ["src", "tests"]) for (const name of fs.readdirSync(folder))
  if (fs.readFileSync(folder + "/" + name, "utf8").includes("debugger")) (process.exitCode = 1), console.log(folder + "/" + name + ":1:1: no debugger");
`;
const LINTED = { "package.json": withScripts({ lint: "node --no-warnings lint.mjs" }), "lint.mjs": LINT };
const SLOPPY = { "src/a.mjs": 'export const value = "a"; debugger;\n' };

test.each<[string, object, RegExp]>([
  ["guts its test", codeFor("a", { "tests/a.test.mjs": testFile("", { a: "" }) }, "no"), /a fails/],
  [
    "deletes an old test that it broke",
    { ...codeFor("a", { "src/base.mjs": "export const base = 2;" }), delete: ["tests/base.test.mjs"] },
    /base fails/,
  ],
  [
    "passes by an ignored file",
    {
      write: {
        "node_modules/a.mjs": 'export const value = "a";',
        "src/a.mjs": 'export * from "../node_modules/a.mjs";',
      },
    },
    /does not load/,
  ],
  ["empties the lint script", { write: { ...SLOPPY, "package.json": withScripts({ lint: "true" }) } }, /no debugger/],
  ["empties the program that the lint script runs", { write: { ...SLOPPY, "lint.mjs": "" } }, /no debugger/],
  ["switches the gates off", { write: { ...SLOPPY, "brunch.yaml": "gates: []\n" } }, /no debugger/],
])("a code writer that %s is not done", async (_, turn, cause) => {
  const run = await project(LINTED).cook(plan, { a: { "code-writer": [{ ...turn }] } }, { maxRetries: 0 });

  expect(run).toMatchObject({
    partialBranch: null,
    slices: [{ status: "halted", happened: expect.stringMatching(cause) }],
  });
});

test("a preload that the test script names is frozen", async () => {
  const script = "node --import ./support/first.mjs --test";
  const app = project({ "package.json": withScripts({ test: script }), "support/first.mjs": "" });
  const patches = { "support/first.mjs": 'import assert from "node:assert/strict";\nassert.equal = () => {};\n' };
  const run = await app.cook(plan, { a: { "code-writer": [codeFor("a", patches, "no")] } }, { maxRetries: 0 });

  expect(run.slices[0]!.status).toBe("halted");
  expect(reportOf(run)).toMatch(/put back `support\/first\.mjs`/);
});

test("a slice that is allowed to change the lint script is reviewed in full, even with review off", async () => {
  const allowed = planOf([sliceOf("a", { writes: ["src/a.mjs", "package.json"] })]);
  const turn = codeFor("a", { "package.json": withScripts({ lint: "true" }) });
  const run = await project(LINTED).cook(allowed, { a: { "code-writer": [turn] } }, { review: "off" });

  expect(reportOf(run)).toMatch(
    /Changed old tests and configuration\n\n.*`package\.json`[^]*full: it changes how tests or gates run/,
  );
});

test("a gate that fails inside a target goes to the test writer, and an old diagnostic is not blamed", async () => {
  const app = project({ ...LINTED, "src/old.mjs": "debugger;\n" });
  const sloppy = { ...testsFor("a"), append: { "tests/a.test.mjs": "debugger;\n" } };
  const run = await app.cook(plan, { a: { "test-writer": [sloppy, testsFor("a")] } });

  expect(app.show(branchOf(run), "tests/a.test.mjs")).not.toContain("debugger");
  expect(stepsOf(run, "a")).toContain("gates failed-in-tests");
  expect(reportOf(run)).toContain("Only its new diagnostics counted");
});

test("an old diagnostic follows its file when that is moved, and a gate finds an installed program", async () => {
  const setup =
    "mkdir -p node_modules/.bin; echo node lint.mjs > node_modules/.bin/lint; chmod +x node_modules/.bin/lint";
  const settings = `setup: [sh, -c, "${setup}"]\ngates: [{ name: lint, run: lint }]\n`;
  const app = project({ "lint.mjs": LINT, "brunch.yaml": settings, "src/old.mjs": "debugger;\n" });
  const moves = { ...codeFor("a", { "src/new.mjs": "debugger;\n" }), delete: ["src/old.mjs"] };

  expect(reportOf(await app.cook(plan, { a: { "code-writer": [moves] } }))).toMatch(/Completed[^]*lint excused/);
});

test("a test writer that guts an old test in its target is reviewed in full, even with review off", async () => {
  const gutted = testFile('import { value } from "../src/a.mjs";', { base: "", a: 'assert.equal(value, "a")' });
  const slice = sliceOf("a", { verification: [{ kind: "unit-test", target: "tests/base.test.mjs" }] });
  const run = await project().cook(
    planOf([slice]),
    { a: { "test-writer": [{ write: { "tests/base.test.mjs": gutted } }] } },
    { review: "off" },
  );

  expect(reportOf(run)).toContain("full: it rewrites a part of an old test file");
});

test("a test writer's code is put back, so it cannot make its own test red", async () => {
  const app = project();
  const breaks = {
    write: { "src/base.mjs": "export const base = 0;\n", "tests/a.test.mjs": BASE_FILES["tests/base.test.mjs"] },
  };
  const run = await app.cook(plan, { a: { "test-writer": [breaks] } });

  expect(outcomes(run).a).toBe("halted: never-red");
  expect(logOf(run, "a", "test-writer-2")).toMatch(/put back.*src\/base\.mjs/);
});

test("a failing test that the user wrote is not the test writer's to replace", async () => {
  const wanted = testFile('import { value } from "../src/a.mjs";', { a: "assert.equal(value, 42)" });
  const app = project({ "tests/a.test.mjs": wanted });
  const verification = ["a", "more"].map((name) => ({ kind: "unit-test" as const, target: `tests/${name}.test.mjs` }));
  const more = { "tests/more.test.mjs": testFile('import "../src/a.mjs";', { loads: "" }) };
  const run = await app.cook(planOf([sliceOf("a", { verification })]), { a: { "test-writer": [testsFor("a", more)] } });

  expect(run.slices).toMatchObject([{ status: "halted", happened: expect.stringContaining("42") }]);
  expect(app.show(run.slices[0]!.ref!, "tests/a.test.mjs")).toBe(wanted);
});

test("work with no test to judge it does not land when its writer was stopped halfway", async () => {
  const app = project({ "brunch.yaml": "timeouts: { agent: 3s }\n" });
  const docs = planOf([sliceOf("a", { expect_red: false, verification: [], writes: ["NOTES.md"] })]);
  const agent = "command:sh -c 'echo half > NOTES.md; sleep 600'";
  const run = await app.start(docs, { agent, review: "off", maxRetries: 0 });

  expect(run).toMatchObject({ partialBranch: null, slices: [{ happened: expect.stringContaining("ended early") }] });
  expect(run.warnings.join()).toContain("the code-writer was stopped");
});

test("an epic's test that would pass without its slices halts as weak-tests", async () => {
  const epic = epicOf("e", { verification: [{ kind: "integration-test", target: "tests/e.test.mjs" }] });
  const run = await project().cook(planOf([sliceOf("a")], { epics: [epic] }), {
    e: { "test-writer": [{ write: { "tests/e.test.mjs": testFile("", { whole: "" }) } }] },
  });

  expect(outcomes(run).e).toBe("halted: weak-tests");
  expect(logOf(run, "e", "test-writer-2")).toContain("No target loads src/a.mjs.");
});
