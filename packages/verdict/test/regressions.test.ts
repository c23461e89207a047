import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { failuresOf, regressions } from "../src/results/regressions.js";
import { briefly, failed, fault, passed, runOf, skipped } from "./runs.js";

const broken = (before: TestRun, after: TestRun, amended: string[] = []) =>
  briefly(regressions({ before, after, amended }));

test("the old failures are the failed tests and the faults, and no skip", () => {
  const run = runOf(passed("a", "x"), failed("a", "y"), skipped("a", "z"), fault("b", "load"));
  expect(briefly(failuresOf(run))).toEqual(["failed: a › y", "fault: b"]);
});

test("an old failure is not blamed, and does not hide a new one in its file", () => {
  const before = runOf(failed("a", "old"), passed("a", "x"));
  const after = runOf(failed("a", "old"), failed("a", "x"), failed("a", "new"));
  expect(broken(before, after)).toEqual(["failed: a › x", "failed: a › new"]);
});

test("an old failure that fails in a new way is blamed, unless it is a target or amended", () => {
  const before = runOf({ ...failed("a", "old"), message: "known bug" });
  const after = runOf({ ...failed("a", "old"), message: "2 == 1" });
  expect(broken(before, after)).toEqual(["changed: a › old"]);
  expect(broken(before, after, ["a"])).toEqual([]);
  expect(regressions({ before, after, amended: [], planned: ["a"] })).toEqual([]);
});

test("mending one test does not pay for breaking another", () => {
  expect(broken(runOf(failed("a", "x"), passed("b", "x")), runOf(passed("a", "x"), failed("b", "x")))).toEqual([
    "failed: b › x",
  ]);
});

test("a test that passed may not be skipped or vanish", () => {
  const before = runOf(passed("a", "x"), passed("a", "y"), passed("b", "z"));
  expect(broken(before, runOf(skipped("a", "x")))).toEqual(["skipped: a › x", "missing: a › y", "missing: b › z"]);
});

test("an amended file may drop and skip tests, and still may not fail", () => {
  const before = runOf(passed("a", "x"), passed("a", "y"), passed("a", "z"));
  expect(broken(before, runOf(skipped("a", "x"), failed("a", "y")), ["a"])).toEqual(["failed: a › y"]);
  expect(broken(before, runOf(fault("a", "load")), ["a"])).toEqual(["fault: a"]);
});

test("a file that stops loading is one regression, even if it had an old failure", () => {
  const before = runOf(passed("a", "x"), passed("a", "y"), failed("a", "old"));
  expect(broken(before, runOf(fault("a", "load")))).toEqual(["fault: a"]);
});

test("a file that did not load may go on not loading, or load and fail", () => {
  const before = runOf(fault("a", "load"));
  expect(broken(before, runOf(fault("a", "load")))).toEqual([]);
  expect(broken(before, runOf(fault("a", "load", "other words")))).toEqual(["changed: a"]);
  expect(broken(before, runOf(failed("a", "x")))).toEqual([]);
});

test("an old crash does not excuse losing the tests that passed beside it", () => {
  const before = runOf(passed("a", "x"), fault("a", "crash"));
  expect(broken(before, runOf(fault("a", "load")))).toEqual(["changed: a", "missing: a › x"]);
  expect(broken(before, runOf(failed("a", "x"), fault("a", "crash")))).toEqual(["failed: a › x"]);
});

test("a fault in no file is old only in the same words", () => {
  const before = runOf(fault("", "crash", "one"));
  expect(broken(before, before)).toEqual([]);
  expect(broken(before, runOf(fault("", "crash", "two")))).toEqual(["fault: the test run"]);
});

test("an unfinished run is never excused", () => {
  const torn = { ...runOf(passed("a", "x")), complete: false };
  expect(broken(torn, torn)).toEqual(["runner: the test run"]);
});

const ids = ["a", "b"].flatMap((file) => ["x", "y"].map((name) => ({ file, name })));
const status = fc.constantFrom("passed", "passed", "failed", "skipped", undefined);
const anyRun = fc
  .tuple(fc.array(status, { minLength: 4, maxLength: 4 }), fc.subarray(["", "a", "b"], { maxLength: 1 }))
  .map(([statuses, faulty]) =>
    runOf(
      ...ids.flatMap((id, index) => (statuses[index] ? [{ ...id, status: statuses[index] }] : [])),
      ...faulty.map((file) => fault(file, "crash")),
    ),
  );

test("a whole run never regresses from itself", () => {
  fc.assert(
    fc.property(anyRun, (run) => broken(run, run).length === 0),
    { seed: 1, numRuns: 500 },
  );
});

test("whenever a test that passed no longer does, its file is blamed", () => {
  fc.assert(
    fc.property(anyRun, anyRun, (before, after) => {
      const passing = (run: TestRun) =>
        run.tests.filter((each) => each.status === "passed").map(({ file, name }) => `${file}/${name}`);
      const blamed = regressions({ before, after, amended: [] }).map(({ file }) => file);
      for (const lost of passing(before).filter((id) => !passing(after).includes(id)))
        expect(blamed).toContain(lost.split("/")[0]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
