import type { Fault, TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";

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

/** Names a test, or a file, in a message. */
export const testLabel = ({ file, name }: { readonly file: string; readonly name?: string }): string =>
  name === undefined ? file || "the test run" : `${file} › ${name}`;

/** A problem as a sentence, followed by the runner's own words if it gave any. */
export const describeProblem = (problem: Problem): string => `${testLabel(problem)} ${problem.message}`;

export const keyOf = ({ file, name }: { readonly file: string; readonly name?: string }): string =>
  `${file}\0${name ?? ""}`;

export const testProblem = ({ file, name, status, message }: TestCase): Problem =>
  status === "skipped"
    ? { kind: "skipped", file, name, message: "is skipped" }
    : { kind: "failed", file, name, message: `fails${message ? `: ${message}` : ""}` };

const FAULTS = { syntax: "is not a sound test file", load: "does not load", crash: "crashed" } as const;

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
    return [{ kind: "runner", file: "", message: "did not reach its end, so its results are ignored" }];
  const explained = run.faults.length > 0 || run.tests.some((test) => test.status === "failed");
  return run.exitedClean || explained
    ? []
    : [{ kind: "runner", file: "", message: "exited with a failure that its report does not explain" }];
}

/** A stack's frames, quoted source and the marks under it. All of these move when an unrelated line is edited. */
const WHERE = /^\s*(at |\.\.\. \d+ more|>?\s*\d*\s*[|│]|[\^~]+\s*$|from \S+:\d+|# \S+:\d+)/;
/** A Python frame is two lines, and a Go or Rust backtrace runs to the end. */
const TRACES = /^ *File ".*\n( {4,}.*\n)*|^(goroutine \d+ |stack backtrace:)[^]*/gm;
/** What differs from run to run: temporary paths, positions, times, addresses and durations. */
const VOLATILE = [
  /\S*\/(tmp|temp|T|worktrees)\/\S+/,
  /(?<=\.\w{1,4})(:\d+)+|\(\d+,\d+\)|\bline \d+/,
  /\b\d{4}-\d\d-\d\d[T ][\d:.]+Z?/,
  /\b0x[\da-f]+|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b\d{5,}\b/,
  /\b\d+(\.\d+)? ?[mµn]?s\b/,
].map(({ source }) => source);

/** How a test fails: its message without what differs by chance, or with the place of its code. */
export function failureSignature(message: string): string {
  const lines = message.replace(TRACES, "").split("\n");
  // pytest quotes the whole test, and marks the error's own lines.
  const marked = lines.filter((line) => /^E\s/.test(line));
  return (marked.length > 0 ? marked : lines.filter((line) => !WHERE.test(line)))
    .join(" ")
    .replace(new RegExp(VOLATILE.join("|"), "g"), "#")
    .replace(/\s+/g, " ")
    .trim();
}
