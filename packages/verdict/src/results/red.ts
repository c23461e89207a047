import type { TestRun } from "@brunchkit/toolchain-profiles";
import {
  faultProblem,
  keyOf,
  missingProblem,
  type Problem,
  runnerProblems,
  type TestId,
  testProblem,
} from "./problem.js";

/** What is asked of tests before any code is written. */
export interface RedQuestion {
  readonly run: TestRun;
  readonly targets: readonly string[];
  /** False where the tests need only be sound: for a refactor, or for work that has already landed. */
  readonly mustFail: boolean;
  /** Tests in the targets that passed before the writer came, and that it may not drop. */
  readonly kept: readonly TestId[];
}

/** Whether tests are fit to freeze: they are when there are no problems. */
export interface RedVerdict {
  readonly problems: readonly Problem[];
  /** The failures that make the targets red. */
  readonly failures: readonly Problem[];
  /** Targets that are red only in that they do not load or finish, which is weaker evidence than a failing test. */
  readonly weak: readonly string[];
  /** Every test of the targets. Each must be there, and pass, at green. */
  readonly seen: readonly TestId[];
}

/** Judges tests that were run without the code that they are for. */
export function judgeRed({ run, targets, mustFail, kept }: RedQuestion): RedVerdict {
  const verdicts = targets.map((file): RedVerdict => {
    const tests = run.tests.filter((test) => test.file === file);
    const faults = run.faults.filter((fault) => fault.file === file);
    const failed = tests.filter((test) => test.status === "failed").map(testProblem);
    const seen = tests.map(({ name }) => ({ file, name }));
    const verdict = { problems: [], failures: [...failed, ...faults.map(faultProblem)], weak: [], seen };
    const unparsed = faults.filter((fault) => fault.kind === "syntax");
    if (unparsed.length > 0) return { ...verdict, problems: unparsed.map(faultProblem) };
    if (faults.length > 0) return { ...verdict, weak: failed.length > 0 ? [] : [file] };

    const present = new Set(seen.map(keyOf));
    const problems = [
      ...tests.filter((test) => test.status === "skipped").map(testProblem),
      ...kept.filter((test) => test.file === file && !present.has(keyOf(test))).map(missingProblem),
    ];
    if (tests.length === 0) problems.push({ kind: "no-tests", file, message: NO_TESTS });
    else if (mustFail && failed.length === 0)
      problems.push({ kind: "passes", file, message: "has no test that fails before the code is written" });
    return { ...verdict, problems };
  });
  const ofTheRun = run.complete
    ? []
    : [...runnerProblems(run), ...run.faults.filter(({ file }) => file === "").map(faultProblem)];
  return {
    problems: [...ofTheRun, ...verdicts.flatMap(({ problems }) => problems)],
    failures: verdicts.flatMap(({ failures }) => failures),
    weak: verdicts.flatMap(({ weak }) => weak),
    seen: verdicts.flatMap(({ seen }) => seen),
  };
}

export const NO_TESTS = "ran no test: it is missing or empty, or the runner's configuration leaves it out";
