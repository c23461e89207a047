import type { Fault, TestCase, TestRun } from "@brunchkit/toolchain-profiles";

/** What identifies a test across runs. */
export interface TestId {
  readonly file: string;
  readonly name: string;
}

/** A test of a target that need not pass, as long as it stays as it is. */
export interface Excused extends TestId {
  readonly status: "skipped" | "failed";
}

/** One reason why a run is not what was wanted. */
export interface Problem {
  /** `changed`: it failed before too, in another way. */
  readonly kind: "failed" | "changed" | "skipped" | "missing" | "fault" | "no-tests" | "passes" | "runner";
  /** "" when the whole run is at fault. */
  readonly file: string;
  readonly name?: string;
  readonly message: string;
}

/** A problem's place: its file and its test. */
export const placeOf = ({ file, name }: { readonly file: string; readonly name?: string }): string =>
  name === undefined ? file || "the test run" : `${file} › ${name}`;

/** A problem as a sentence, followed by the runner's own words if it gave any. */
export const describeProblem = (problem: Problem): string => `${placeOf(problem)} ${problem.message}`;

export const keyOf = ({ file, name }: { readonly file: string; readonly name?: string }): string =>
  `${file}\0${name ?? ""}`;

export const testProblem = ({ file, name, status, message }: TestCase): Problem =>
  status === "skipped"
    ? { kind: "skipped", file, name, message: "is skipped" }
    : { kind: "failed", file, name, message: `fails${message ? `: ${message}` : ""}` };

const FAULTS = { syntax: "is not a sound test file", load: "does not load", crash: "broke off" } as const;

export const faultProblem = ({ file, kind, message }: Fault): Problem => ({
  kind: "fault",
  file,
  message: `${FAULTS[kind]}: ${message}`,
});

export const missingProblem = ({ file, name }: TestId): Problem => ({
  kind: "missing",
  file,
  name,
  message: "ran before, and is now gone",
});

/** What is wrong with a run as a whole: it has no end, or it failed and does not say why. */
export function runnerProblems(run: TestRun): Problem[] {
  if (!run.complete)
    return [{ kind: "runner", file: "", message: "did not reach its end, so nothing that it reported counts" }];
  const explained = run.faults.length > 0 || run.tests.some((test) => test.status === "failed");
  return run.exitedClean || explained
    ? []
    : [{ kind: "runner", file: "", message: "exited with a failure that its report does not explain" }];
}
