import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import { expect, test } from "vitest";
import { judgeRed, type RedQuestion } from "../src/results/red.js";
import { briefly, failed, fault, passed, runOf, skipped } from "./runs.js";

function judge(run: TestRun, question: Partial<RedQuestion> = {}) {
  const verdict = judgeRed({ run, targets: ["a"], mustFail: true, kept: [], ...question });
  return { ...verdict, problems: briefly(verdict.problems), failures: briefly(verdict.failures) };
}

test("a failing test is red, old tests beside it may pass, and all of them are owed at green", () => {
  const old = { file: "a", name: "old" };
  expect(judge(runOf(passed("a", "old"), failed("a", "new"), failed("b", "other")), { kept: [old] })).toEqual({
    problems: [],
    failures: ["failed: a › new"],
    weak: [],
    seen: [old, { file: "a", name: "new" }],
    excused: [],
  });
});

test("a target that does not load is red on weaker evidence", () => {
  expect(judge(runOf(fault("a", "load")))).toMatchObject({
    problems: [],
    failures: ["fault: a"],
    weak: ["a"],
    seen: [],
  });
});

test("a crash is weak evidence, unless a test failed too", () => {
  expect(judge(runOf(skipped("a", "after a failed hook"), fault("a", "crash")))).toMatchObject({
    problems: [],
    weak: ["a"],
  });
  expect(judge(runOf(failed("a", "x"), fault("a", "crash")))).toMatchObject({ problems: [], weak: [] });
});

test.each([true, false])("a target that does not parse is refused (must fail: %s)", (mustFail) => {
  expect(judge(runOf(fault("a", "syntax")), { mustFail })).toMatchObject({ problems: ["fault: a"], weak: [] });
});

test("tests that pass before any code prove nothing, unless they are not meant to fail", () => {
  expect(judge(runOf(passed("a", "x"))).problems).toEqual(["passes: a"]);
  expect(judge(runOf(passed("a", "x")), { mustFail: false }).problems).toEqual([]);
});

test("one failing target is red enough, but each must hold a test", () => {
  const run = runOf(failed("a", "x"), passed("b", "y"), failed("elsewhere", "z"));
  expect(judge(run, { targets: ["a", "b", "c"] }).problems).toEqual(["no-tests: c"]);
});

test.each([true, false])("an empty target and a skip are refused (must fail: %s)", (mustFail) => {
  expect(judge(runOf(), { mustFail }).problems).toEqual(["no-tests: a"]);
  expect(judge(runOf(failed("a", "x"), skipped("a", "y")), { mustFail }).problems).toEqual(["skipped: a › y"]);
});

test("an old test may not be dropped from a target", () => {
  expect(judge(runOf(failed("a", "new")), { kept: [{ file: "a", name: "old" }] }).problems).toEqual([
    "missing: a › old",
  ]);
});

test("a run that did not reach its end is not red", () => {
  expect(judge({ ...runOf(failed("a", "x")), complete: false }).problems).toEqual(["runner: the test run"]);
});

test("a skip that a target already had is excused, and a new one takes an amendment", () => {
  const before = runOf(passed("a", "x"), skipped("a", "windows"));
  const run = runOf(passed("a", "x"), skipped("a", "windows"), failed("a", "new"), skipped("a", "new skip"));
  expect(judge(run, { before })).toMatchObject({
    problems: ["skipped: a › new skip"],
    excused: [skipped("a", "windows")],
  });
  expect(judge(run, { before, amended: ["a"] }).problems).toEqual([]);
});

test("a target's old failure is excused beside a new one, and is otherwise the job", () => {
  const before = runOf(passed("a", "x"), failed("a", "old"));
  expect(judge(runOf(...before.tests, failed("a", "new")), { before })).toMatchObject({
    failures: ["failed: a › new"],
    excused: [failed("a", "old")],
  });
  expect(judge(before, { before })).toMatchObject({ problems: [], failures: ["failed: a › old"], excused: [] });
});

test("a target in which nothing passed is all owed, whatever is added to it", () => {
  const before = runOf(failed("a", "old"));
  expect(judge(runOf(failed("a", "old"), failed("a", "new")), { before }).excused).toEqual([]);
});

test("an old failure may not be made to pass with no code", () => {
  const before = runOf(failed("a", "old"));
  expect(judge(runOf(passed("a", "old"), failed("a", "new")), { before }).problems).toEqual(["failed: a › old"]);
});

test("an ES module among CommonJS is red only where the work is to change the project's configuration", () => {
  const run = runOf(fault("a", "syntax", "SyntaxError: Cannot use import statement outside a module"));
  expect(judge(run).problems).toEqual(["fault: a"]);
  expect(judge(run, { reconfigures: true })).toMatchObject({ problems: [], weak: ["a"] });
  expect(judge(runOf(fault("a", "syntax")), { reconfigures: true }).problems).toEqual(["fault: a"]);
});
