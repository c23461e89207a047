import type { TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";
import {
  type Excused,
  failureSignature,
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
  /** How the targets ran before the writer came. */
  readonly before?: Pick<TestRun, "tests" | "faults">;
  /** Targets for which the writer has declared an amendment, and in which it may skip a test. */
  readonly amended?: readonly string[];
  /** The work is to change a manifest or a config, which may be what makes the project one of ES modules. */
  readonly reconfigures?: boolean;
}

/** Whether tests are fit to freeze: they are when there are no problems. */
export interface RedVerdict {
  readonly problems: readonly Problem[];
  /** The failures that make the targets red. */
  readonly failures: readonly Problem[];
  /** Targets that are red only in that they do not load or finish, which is weaker evidence than a failing test. */
  readonly weak: readonly string[];
  /** The tests of the targets that must be there, and pass, at green. */
  readonly seen: readonly TestId[];
  /** The others: those that the targets already skipped and, beside a new failure, those that already failed. */
  readonly excused: readonly Excused[];
}

/** Judges tests that were run without the code that they are for. */
export function judgeRed(question: RedQuestion): RedVerdict {
  const { run, targets, mustFail } = question;
  const excused = excusedIn(question);
  const verdicts = targets.map((file) => judgeTarget(question, file, excused));
  const failures = verdicts.flatMap((verdict) => verdict.failures);
  const problems = verdicts.flatMap((verdict) => verdict.problems);
  const ofTheRun = run.complete
    ? []
    : [...runnerProblems(run), ...run.faults.filter(({ file }) => file === "").map(faultProblem)];
  // One failing target is red enough: another may only guard what already works.
  const passing = mustFail && failures.length === 0 ? targets.filter((file) => run.tests.some(isIn(file))) : [];
  const message = "has no test that fails before the code is written";
  return {
    problems: [...ofTheRun, ...problems, ...passing.map((file): Problem => ({ kind: "passes", file, message }))],
    failures,
    weak: verdicts.flatMap(({ weak }) => weak),
    seen: verdicts.flatMap(({ seen }) => seen),
    excused,
  };
}

const isIn =
  (target: string) =>
  ({ file }: { readonly file: string }): boolean =>
    file === target;

function judgeTarget(
  { run, kept, before, amended = [], reconfigures }: RedQuestion,
  file: string,
  excused: readonly Excused[],
): Omit<RedVerdict, "excused"> {
  const isExcused = new Set(excused.map(keyOf));
  const all = run.tests.filter(isIn(file));
  const tests = all.filter((test) => !isExcused.has(keyOf(test)));
  const faults = run.faults.filter(isIn(file));
  const failed = tests.filter((test) => test.status === "failed").map(testProblem);
  const seen = tests.map(({ name }) => ({ file, name }));
  const verdict = { problems: [], failures: [...failed, ...faults.map(faultProblem)], weak: [], seen };
  const unparsed = faults.filter(
    ({ kind, message }) => kind === "syntax" && !(reconfigures && NOT_A_MODULE.test(message)),
  );
  if (unparsed.length > 0) return { ...verdict, problems: unparsed.map(faultProblem) };
  if (faults.length > 0) return { ...verdict, weak: failed.length > 0 ? [] : [file] };

  const present = new Set(all.map(keyOf));
  const failedBefore = new Set(before?.tests.filter(({ status }) => status === "failed").map(keyOf));
  const weakened = tests.filter((test) => test.status === "passed" && failedBefore.has(keyOf(test)));
  const problems: Problem[] = [
    ...tests.filter((test) => test.status === "skipped").map(testProblem),
    ...kept.filter((test) => test.file === file && !present.has(keyOf(test))).map(missingProblem),
    ...(amended.includes(file) ? [] : weakened).map(({ name }): Problem => ({
      kind: "failed",
      file,
      name,
      message: WEAKENED,
    })),
  ];
  if (all.length === 0) problems.push({ kind: "no-tests", file, message: NO_TESTS });
  return { ...verdict, problems };
}

const NOT_A_MODULE = /import statement outside a module/;

const WEAKENED = "failed before, and now passes with no new code. Put it back, or declare an amendment";

function excusedIn({ run, targets, mustFail, before, amended = [] }: RedQuestion): Excused[] {
  const ofTargets = <Item extends { readonly file: string }>(items: readonly Item[] = []): Item[] =>
    items.filter(({ file }) => targets.includes(file));
  const earlier = ofTargets(before?.tests);
  const now = ofTargets(run.tests);
  const was = new Map(earlier.map((test) => [keyOf(test), test]));
  const isOld = (test: TestCase): boolean => {
    const old = was.get(keyOf(test));
    return old?.status === test.status && failureSignature(old.message ?? "") === failureSignature(test.message ?? "");
  };
  const isFaulty = (file: string): boolean => run.faults.some(isIn(file));
  const hasNewFailure =
    now.some((test) => test.status === "failed" && !isOld(test)) ||
    targets.some((file) => isFaulty(file) && !before?.faults.some(isIn(file)));
  // A target in which nothing passed is the user's statement of what is wanted.
  const hadPasses = new Set(earlier.filter(({ status }) => status === "passed").map(({ file }) => file));
  // A target that does not load hides its old tests.
  const candidates = [...now, ...earlier.filter(({ file }) => isFaulty(file) && !now.some(isIn(file)))];
  return candidates.flatMap((test): Excused[] => {
    const { file, name, status } = test;
    if (status === "skipped") return isOld(test) || amended.includes(file) ? [{ file, name, status }] : [];
    return status === "failed" && mustFail && hasNewFailure && hadPasses.has(file) && isOld(test)
      ? [{ file, name, status }]
      : [];
  });
}

export const NO_TESTS = "ran no test: it is missing or empty, or the runner's configuration leaves it out";
