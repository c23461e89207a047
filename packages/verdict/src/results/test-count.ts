import type { TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";
import { keyOf, missingProblem, type Problem, testLabel, testProblem } from "./problem.js";

/** A suite's passing tests before a transformation and after it. */
export interface TestCount {
  readonly before: number;
  readonly after: number;
  /** The passing tests whose names are gone, and those whose names are new: the first hundred of each. */
  readonly gone: readonly string[];
  readonly added: readonly string[];
}

/** What became of a suite's tests. */
export interface CountVerdict {
  readonly problems: readonly Problem[];
  readonly count: TestCount;
  /** The files that had a test which they no longer have under that name. */
  readonly renamedIn: readonly string[];
}

type Suite = Pick<TestRun, "tests" | "faults">;

const MAX_NAMED = 100;

/** Holds a transformation to as many tests as there were. They may be renamed and moved. Failures are judged elsewhere. */
export function judgeTestCount(before: Suite, after: Suite): CountVerdict {
  const ran = ({ tests }: Suite): TestCase[] => tests.filter(({ status }) => status !== "skipped");
  const passed = ({ tests }: Suite): TestCase[] => tests.filter(({ status }) => status === "passed");
  // A file that did not load hid its skipped tests.
  const skipped = ({ tests }: Suite): TestCase[] =>
    tests.filter(({ status, file }) => status === "skipped" && !before.faults.some((fault) => fault.file === file));
  const hadRun = new Set(ran(before).map(keyOf));
  const freshSkips = unmatched(skipped(after), skipped(before), keyOf);
  const skips =
    skipped(after).length > skipped(before).length ? freshSkips : freshSkips.filter((test) => hadRun.has(keyOf(test)));

  const left = unmatched(ran(before), ran(after), keyOf);
  const arrived = unmatched(ran(after), ran(before), keyOf);
  const gone = unmatched(left, arrived, nameOf);
  const added = unmatched(arrived, left, nameOf);
  const fewer: Problem = {
    kind: "missing",
    file: "",
    message: `has fewer tests: ${ran(after).length}, where it had ${ran(before).length}. Tests may be renamed or moved, and not dropped`,
  };
  const dropped = gone.length > added.length ? [fewer, ...unmatched(gone, skips, keyOf).map(missingProblem)] : [];
  const labels = (tests: readonly TestCase[]): string[] =>
    passed({ tests, faults: [] }).slice(0, MAX_NAMED).map(testLabel);
  return {
    problems: [...skips.map(testProblem), ...dropped],
    count: { before: passed(before).length, after: passed(after).length, gone: labels(gone), added: labels(added) },
    renamedIn: [...new Set(left.map(({ file }) => file))],
  };
}

/** The tests that a merge should have: those of either side, but for what the other side has dropped or skipped. */
export function testsOfMerge({ ancestor, ours, theirs }: Record<"ancestor" | "ours" | "theirs", Suite>): Suite {
  const stateOf = (test: TestCase): string => `${keyOf(test)}\0${test.status === "skipped"}`;
  const droppedByUs = unmatched(ancestor.tests, ours.tests, stateOf);
  const addedByUs = unmatched(ours.tests, ancestor.tests, stateOf);
  const addedByThem = unmatched(theirs.tests, ancestor.tests, stateOf);
  return {
    tests: [...unmatched(theirs.tests, droppedByUs, stateOf), ...unmatched(addedByUs, addedByThem, stateOf)],
    faults: [...ours.faults, ...theirs.faults],
  };
}

const nameOf = ({ name }: TestCase): string => name;

/** The tests that are left once each of `others` has been paired off with one that has the same key. */
function unmatched(
  tests: readonly TestCase[],
  others: readonly TestCase[],
  key: (test: TestCase) => string,
): TestCase[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(key(other), (counts.get(key(other)) ?? 0) + 1);
  return tests.filter((test) => {
    const left = counts.get(key(test)) ?? 0;
    counts.set(key(test), left - 1);
    return left <= 0;
  });
}
