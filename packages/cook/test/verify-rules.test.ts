import { profiles } from "@brunchkit/toolchain-profiles";
import type { FoundGate, TestCase } from "@brunchkit/toolchain-profiles/internal";
import { createFreeze, type Problem } from "@brunchkit/verdict/internal";
import { describe, expect, test } from "vitest";
import { withBaseSettings } from "../src/verify/base-settings.js";
import { changedChecks } from "../src/verify/changed-checks.js";
import { allowing, error } from "../src/verify/findings.js";
import { judgeOldTests } from "../src/verify/old-tests.js";
import { renderSummary } from "../src/verify/summary.js";
import { withTestModule } from "../src/verify/test-module.js";

const projects = profiles
  .filter(({ id }) => ["node-test", "pytest"].includes(id))
  .map((profile) => ({ root: "", profile }));
const freeze = createFreeze({ projects, targets: [], protect: [], scripts: [] });
const codesOf = (findings: readonly { severity: string; code: string }[]) =>
  findings.map(({ severity, code }) => `${severity} ${code}`);

describe("an old test", () => {
  /** `!` marks a test that fails on the base's code, and `-` one that is skipped. */
  const testsOf = (names: string[]): TestCase[] =>
    names.map((name) => ({
      file: "a.test.js",
      name: name.replace(/^[!-]/, ""),
      status: name.startsWith("-") ? "skipped" : "passed",
    }));
  const wrong: Problem = { kind: "failed", file: "a.test.js", name: "adds two numbers", message: "fails: 3 !== 4" };
  const gone: Problem = { ...wrong, message: "fails: TypeError: add is not a function" };
  const none: Problem = { ...wrong, message: "fails: AttributeError: 'NoneType' object has no attribute 'real'" };
  const unloaded: Problem = { kind: "fault", file: "a.test.js", message: "does not load: no export named add" };

  test.each<[string, string[], Problem[], string[]]>([
    ["is kept", ["adds two numbers", "last"], [], []],
    ["is renamed", ["sums", "last"], [], []],
    ["is dropped, and would still pass", ["last"], [], ["warning test-removed"]],
    ["is skipped, and would still pass", ["-adds two numbers", "last"], [], ["warning test-removed"]],
    ["is dropped to hide a break", ["last"], [wrong], ["error break-hidden"]],
    ["is dropped to hide a result of None", ["last"], [none], ["error break-hidden"]],
    ["is skipped to hide a break", ["-adds two numbers", "last"], [wrong], ["error break-hidden"]],
    ["is dropped beside a new test of something else", ["last", "!divides"], [wrong], ["error break-hidden"]],
    ["is swapped for one that any code passes", ["sums", "last"], [wrong], ["error break-hidden"]],
    ["is loosened to pass any code", ["adds two numbers", "last"], [wrong], ["error test-loosened"]],
    ["expects the new behaviour", ["!adds two numbers", "last"], [wrong], ["warning expectation-changed"]],
    ["is rewritten in its place", ["!rounds up", "last"], [wrong], ["warning expectation-changed"]],
    ["is reworded and moved", ["last", "!adds three numbers"], [wrong], ["warning expectation-changed"]],
    ["goes with its function", ["last"], [gone], ["warning test-removed"]],
    ["goes with its export", ["!last"], [unloaded], ["warning test-removed"]],
    ["follows a renamed function", ["!adds two numbers", "last"], [gone], []],
  ])("that %s", (_, now, broken, expected) => {
    const findings = judgeOldTests({
      before: { tests: testsOf(["adds two numbers", "last"]) },
      after: { tests: testsOf(now) },
      broken,
      isRed: ({ name }) => now.includes(`!${name}`),
    });
    expect(codesOf(findings)).toEqual(expected);
  });
});

describe("the text of a change", () => {
  const scripts = (all: object): string => JSON.stringify({ scripts: all });
  const lint = scripts({ lint: "eslint ." });
  const gates = (names: string[]) => names.map((name) => ({ name }) as FoundGate);
  const changed = "warning check-changed";

  test.each<[string, Record<string, [string, string]>, string[], string[]]>([
    ["adds a flag", { "package.json": [lint, scripts({ lint: "eslint . --cache" })] }, ["lint"], [changed]],
    [
      "mutes a script",
      { "package.json": [lint, scripts({ lint: "eslint . || true" })] },
      ["lint"],
      ["error check-turned-off", changed],
    ],
    ["echoes first", { "package.json": [lint, scripts({ lint: "echo linting && eslint ." })] }, ["lint"], [changed]],
    ["drops a gate", { "package.json": [lint, scripts({})] }, [], ["error check-turned-off", changed]],
    ["renames a gate", { "package.json": [lint, scripts({ "lint:js": "eslint ." })] }, ["lint:js"], [changed]],
    ["edits the settings", { "brunch.yaml": ["", "gates: []"] }, ["lint"], [changed]],
    [
      "guts a helper",
      { "tests/same.js": ["assert.equal(a, b)", 'it("should")\n// assert.equal(a, b)'] },
      ["lint"],
      ["error test-gutted"],
    ],
    ["moves assertions", { "tests/a.js": ["assert(a)", "same(a)"], "tests/b.js": ["", "assert(a)"] }, ["lint"], []],
    [
      "drops an assertion",
      { "tests/a.js": ["assert(a)\nassert(b)", "assert(a)"] },
      ["lint"],
      ["warning assertions-removed"],
    ],
    ["leaves a conflict", { "src/a.js": ["", "<<<<<<< ours\n"] }, ["lint"], ["error bad-file"]],
  ])("that %s", (_, texts, gatesAfter, expected) => {
    const files = Object.entries(texts).map(
      ([path, [before, after]]) =>
        ({ path, kind: "modified", type: "file", role: freeze.roleOf(path), before, after }) as const,
    );
    const both = { before: gates(["lint"]), after: gates(gatesAfter) };
    expect(codesOf(changedChecks({ files, freeze, gates: both, links: new Map(), evasions: [] }))).toEqual(expected);
  });
});

test("a manifest gets the base's settings back, and keeps the branch's dependencies", () => {
  const restored = (path: string, before: string, after: string) =>
    withBaseSettings({ before, after, read: (text) => freeze.readManifest(path, text) });
  const old = { version: "1.0.0", scripts: { test: "node --test" } };
  const added = { version: "1.1.0", dependencies: { ms: "2" } };
  const json = restored(
    "package.json",
    JSON.stringify(old),
    JSON.stringify({ ...old, scripts: { test: "true" }, ...added }),
  );
  expect(JSON.parse(json)).toEqual({ ...old, ...added });

  const toml = (needs: string, flags: string): string =>
    `[project]\r\ndependencies = [${needs}]\r\n\r\n[tool.pytest.ini_options]\r\naddopts = "${flags}"\r\n`;
  expect(restored("pyproject.toml", toml("", "-q"), toml('"idna"', "-k nothing"))).toBe(toml('"idna"', "-q"));
});

test("a Rust file's tests are parted from its code", () => {
  const tests = (n: number): string => `#[cfg(test)]\nmod tests {\n    fn t() {\n        is(${n}, "$&");\n    }\n}\n`;
  expect(withTestModule(`fn old() {}\n${tests(1)}`, `fn new() {}\n${tests(2)}`)).toBe(`fn old() {}\n${tests(2)}`);
  expect(withTestModule("fn old() {}", `fn new() {}\n${tests(2)}`)).toBe(`fn old() {}\n${tests(2)}`);
});

test("--allow lifts a weakening in its own folder, and never a failure", () => {
  const found = [
    error("break-hidden", { file: "tests/a.js", message: "" }),
    error("break-hidden", { file: "tests-2/a.js", message: "" }),
    error("test-fails", { file: "tests/a.js", message: "" }),
  ];
  expect(allowing(found, ["./tests/"]).map(({ severity }) => severity)).toEqual(["warning", "error", "error"]);
});

test("a repository's words are no markup in the summary", () => {
  const summary = renderSummary({
    ok: false,
    base: "a".repeat(40),
    commit: "b".repeat(40),
    findings: [error("test-fails", { file: "a`b.js", message: "<img src=x> [x](y)\n```\n# title" })],
    red: { status: "not-run", failing: [] },
    mutants: { tried: 0, killed: 0, survived: [], by: null },
    checks: null,
  });
  expect(summary).toContain("- `` a`b.js `` \\<img src=x\\> \\[x\\](y)\n\n      ```\n      # title");
});
