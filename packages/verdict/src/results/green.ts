import type { TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";
import {
  type Excused,
  faultProblem,
  keyOf,
  missingProblem,
  type Problem,
  runnerProblems,
  type TestId,
  testProblem,
} from "./problem.js";
import { NO_TESTS } from "./red.js";

/** What is asked of a unit's targets once its code is written. */
export interface GreenQuestion {
  readonly run: TestRun;
  readonly targets: readonly string[];
  /** Tests that must be in the run. */
  readonly expected: readonly TestId[];
  /** Failures that no file can be blamed for, and that the base has too. */
  readonly excused?: readonly Problem[];
  /** Tests of the targets that may stay skipped, or go on failing. */
  readonly tolerated?: readonly Excused[] | undefined;
  /** Targets with a declared amendment, in which a test that is not expected may be skipped. */
  readonly amended?: readonly string[] | undefined;
}

/** Why the targets are not green. With no problems, each has a real pass and nothing new failed, was skipped or is gone. */
export function judgeGreen(question: GreenQuestion): Problem[] {
  const { run, targets, expected, excused = [], tolerated = [], amended = [] } = question;
  const stays = new Set(tolerated.map((test) => `${keyOf(test)}\0${test.status}`));
  const isExpected = new Set(expected.map(keyOf));
  // An amended target in which nothing passes shows nothing.
  const maySkip = new Set(
    run.tests.filter(({ file, status }) => status === "passed" && amended.includes(file)).map(({ file }) => file),
  );
  const isTolerated = (test: TestCase): boolean =>
    stays.has(`${keyOf(test)}\0${test.status}`) ||
    (test.status === "skipped" && maySkip.has(test.file) && !isExpected.has(keyOf(test)));
  const wanted = new Set(targets);
  const tests = run.tests.filter((test) => wanted.has(test.file));
  const faults = run.faults.filter((fault) => wanted.has(fault.file));
  const faulty = new Set(faults.map((fault) => fault.file));
  const ran = new Set(tests.map((test) => test.file));
  const present = new Set(tests.map(keyOf));
  const unplaced = [...runnerProblems(run), ...run.faults.filter(({ file }) => file === "").map(faultProblem)];
  return [
    ...faults.map(faultProblem),
    ...tests.filter((test) => test.status !== "passed" && !isTolerated(test)).map(testProblem),
    ...[...wanted]
      .filter((file) => !ran.has(file) && !faulty.has(file))
      .map((file): Problem => ({ kind: "no-tests", file, message: NO_TESTS })),
    ...expected
      .filter((test) => ran.has(test.file) && !faulty.has(test.file) && !present.has(keyOf(test)))
      .map(missingProblem),
    ...unplaced.filter(
      (problem) => !run.complete || !excused.some((old) => old.file === "" && old.message === problem.message),
    ),
  ];
}
