import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeGreen } from "../src/index.js";
import type { GreenQuestion } from "../src/results/green.js";
import { describeProblem } from "../src/results/problem.js";
import { failuresOf } from "../src/results/regressions.js";
import { briefly, failed, fault, passed, runOf, skipped } from "./runs.js";

const judge = (run: TestRun, question: Partial<GreenQuestion> = {}) =>
  briefly(judgeGreen({ run, targets: ["a"], expected: [], ...question }));

test("a target whose tests all pass in a whole, clean run is green", () => {
  expect(judge(runOf(passed("a", "x"), passed("a", "y")), { expected: [{ file: "a", name: "x" }] })).toEqual([]);
});

test("a failing exit that the report does not explain is not green", () => {
  expect(judge({ ...runOf(passed("a", "x")), exitedClean: false })).toEqual(["runner: the test run"]);
});

test("a run that did not reach its end is not green, whatever passed in it", () => {
  expect(judge({ ...runOf(passed("a", "x")), complete: false })).toEqual(["runner: the test run"]);
});

test("a failed test is not green even when the runner exits with 0", () => {
  const run = { ...runOf(passed("a", "x"), { ...failed("a", "y"), message: "expected 2" }), exitedClean: true };
  expect(judgeGreen({ run, targets: ["a"], expected: [] }).map(describeProblem)).toEqual(["a › y fails: expected 2"]);
});

test("one skip among passes is not green", () => {
  expect(judge(runOf(passed("a", "x"), skipped("a", "y")))).toEqual(["skipped: a › y"]);
});

test("a target that the runner dropped is not green beside one that passes", () => {
  expect(judge(runOf(passed("a", "x")), { targets: ["a", "b"] })).toEqual(["no-tests: b"]);
});

test.each(["syntax", "load", "crash"] as const)(
  "a target with a %s fault is not green, though a test passed",
  (kind) => {
    expect(judge(runOf(passed("a", "x"), fault("a", kind)))).toEqual(["fault: a"]);
  },
);

test("a test that was seen at red must be there, in the same file", () => {
  const run = runOf(passed("a", "other"), passed("b", "x"));
  expect(judge(run, { targets: ["a", "b"], expected: [{ file: "a", name: "x" }] })).toEqual(["missing: a › x"]);
});

test("a failure in another file is left to the comparison of suites", () => {
  expect(judge(runOf(passed("a", "x"), failed("b", "y"), fault("c", "load")))).toEqual([]);
});

test("a fault in no file counts, unless the base has the same one", () => {
  const run = runOf(passed("a", "x"), fault("", "crash", "unhandled"));
  expect(judge(run)).toEqual(["fault: the test run"]);
  expect(judge(run, { excused: failuresOf(runOf(fault("", "crash", "another"))) })).toEqual(["fault: the test run"]);
  expect(judge(run, { excused: failuresOf(run) })).toEqual([]);
});

test("neither a target's failure nor an unfinished run is excused by the base having it too", () => {
  for (const run of [
    runOf(failed("a", "x")),
    runOf(fault("a", "load")),
    { ...runOf(passed("a", "x")), complete: false },
  ])
    expect(judge(run, { excused: failuresOf(run) })).toHaveLength(1);
});

test("green is exactly the conjunction of its clauses", () => {
  const ids = ["a", "b"].flatMap((file) => ["x", "y"].map((name) => ({ file, name })));
  const rarely = fc.integer({ min: 0, max: 7 }).map((value) => value === 0);
  const status = fc.constantFrom("passed", "passed", "passed", "passed", "passed", "failed", "skipped", undefined);
  const anyRun = fc
    .tuple(fc.array(status, { minLength: 4, maxLength: 4 }), rarely, rarely, rarely, fc.constantFrom("", "a", "b"))
    .map(([statuses, torn, dirty, faulty, file]): TestRun => {
      const tests = ids.flatMap((id, index) => (statuses[index] ? [{ ...id, status: statuses[index] }] : []));
      return { complete: !torn, exitedClean: !dirty, tests, faults: faulty ? [fault(file, "crash")] : [] };
    });
  const outcomes = new Set<boolean>();
  fc.assert(
    fc.property(anyRun, fc.subarray(ids), (run, expected) => {
      const green =
        run.exitedClean &&
        run.complete &&
        run.faults.length === 0 &&
        run.tests.every((each) => each.status === "passed") &&
        ["a", "b"].every((file) => run.tests.some((each) => each.file === file)) &&
        expected.every(({ file, name }) => run.tests.some((each) => each.file === file && each.name === name));
      outcomes.add(green);
      expect(judge(run, { targets: ["a", "b"], expected }).length === 0).toBe(green);
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(outcomes.size).toBe(2);
});

test("what was excused at red may stay as it was, and get no worse", () => {
  const tolerated = [
    { file: "a", name: "off", status: "skipped" },
    { file: "a", name: "old", status: "failed" },
  ] as const;
  expect(judge(runOf(passed("a", "x"), skipped("a", "off"), failed("a", "old")), { tolerated })).toEqual([]);
  expect(judge(runOf(passed("a", "x"), failed("a", "off")), { tolerated })).toEqual(["failed: a › off"]);
});
