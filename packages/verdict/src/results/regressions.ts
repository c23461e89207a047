import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import {
  failureSignature,
  faultProblem,
  keyOf,
  missingProblem,
  type Problem,
  runnerProblems,
  testProblem,
} from "./problem.js";

/** Everything that fails in a run. On the base, these are the old failures. */
export function failuresOf(run: TestRun): Problem[] {
  return [
    ...run.tests.filter((test) => test.status === "failed").map(testProblem),
    ...run.faults.map(faultProblem),
    ...runnerProblems(run),
  ];
}

/** Two runs of a suite, before and after a change. */
export interface Comparison {
  readonly before: TestRun;
  readonly after: TestRun;
  /** Files whose tests the change may rename, skip or drop. They still may not fail. */
  readonly amended: readonly string[];
  /** The plan's own targets, which fail in one way after another as their code comes. */
  readonly planned?: readonly string[] | undefined;
}

/** What a change broke: new failures, old ones that fail in a new way, and tests that passed and are now skipped or gone. */
export function regressions({ before, after, amended, planned = [] }: Comparison): Problem[] {
  const old = failuresOf(before);
  const oldKeys = new Set(old.map(identity));
  const passed = before.tests.filter((test) => test.status === "passed");
  const passedKeys = new Set(passed.map(keyOf));
  const filesOf = (items: readonly { file: string }[]): Set<string> => new Set(items.map(({ file }) => file));
  const wasFaulty = filesOf(before.faults);
  const wasFailing = filesOf(old);
  const isFaulty = filesOf(after.faults);

  const isOld = (problem: Problem): boolean => {
    if (problem.file === "") return after.complete && oldKeys.has(identity(problem));
    // A file that did not load hid its failing tests. One with no passing test cannot be made worse.
    if (problem.kind === "failed")
      return oldKeys.has(identity(problem)) || (wasFaulty.has(problem.file) && !passedKeys.has(keyOf(problem)));
    return (
      wasFailing.has(problem.file) && (wasFaulty.has(problem.file) || !passed.some(({ file }) => file === problem.file))
    );
  };
  const broken = failuresOf(after).filter((problem) => !isOld(problem));
  const explained = filesOf(broken.filter(({ file }) => isFaulty.has(file)));
  const free = new Set(amended);
  const now = new Map(after.tests.map((test) => [keyOf(test), test]));
  const lost = passed
    .filter(({ file }) => after.complete && !free.has(file) && !explained.has(file))
    .flatMap((test) => {
      const current = now.get(keyOf(test));
      if (!current) return [missingProblem(test)];
      return current.status === "skipped" ? [testProblem(current)] : [];
    });
  const changed = changedFailures(before, after).filter(({ file }) => !free.has(file) && !planned.includes(file));
  return [...broken, ...changed, ...lost];
}

/** The failures that both runs have, in different ways. */
export function changedFailures(before: TestRun, after: TestRun): Problem[] {
  const oldMessages = new Map<string, string[]>();
  for (const old of failuresOf(before))
    oldMessages.set(keyOf(old), [...(oldMessages.get(keyOf(old)) ?? []), old.message]);
  return failuresOf(after).flatMap((problem): Problem[] => {
    const earlier = problem.file === "" ? undefined : oldMessages.get(keyOf(problem));
    if (!earlier || earlier.some((message) => failureSignature(message) === failureSignature(problem.message)))
      return [];
    const message = `failed before too, but now ${problem.message}\n\nBefore the change, it ${earlier[0]}`;
    return [{ ...problem, kind: "changed", message }];
  });
}

/** A failure with no file has only its words to be known by. */
const identity = (problem: Problem): string => (problem.file === "" ? problem.message : keyOf(problem));
