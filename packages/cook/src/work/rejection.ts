import type { GitError } from "@brunchkit/git-workspace";
import { clip, type Failure, firstLine, plural, type Work } from "@brunchkit/run-state/internal";
import { digestOf } from "@brunchkit/state-folder/internal";
import { describeProblem, type Problem, testLabel, type Violation } from "@brunchkit/verdict/internal";
import type { Breakdown, GateCheck } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import type { Ended, StepInput } from "./step.js";
import { Verifier } from "./verifier.js";
import { isOwnTest } from "./work.js";

/** A failure before it is tied to a tree. `marks` say what failed, without words that change from run to run. */
export interface Rejection extends Omit<Failure, "signature"> {
  readonly marks: readonly string[];
  /** The files that it is about, where they account for all of it. */
  readonly files?: readonly string[] | undefined;
}

const MAX_LISTED = 20;

/** A list of things wrong, each of which may run to several lines. */
export function rejectionOf(
  kind: Failure["kind"],
  items: readonly string[],
  marks: readonly string[] = items,
): Rejection {
  const more = items.length > 1 ? ` (and ${items.length - 1} more)` : "";
  const listed = items.slice(0, MAX_LISTED).map((item) => `- ${clip(item, 3000).replaceAll("\n", "\n  ")}`);
  const unlisted = items.length > MAX_LISTED ? [`- and ${plural(items.length - MAX_LISTED, "other")}`] : [];
  return {
    kind,
    summary: `${firstLine(items[0] ?? "")}${more}`,
    detail: clip([...listed, ...unlisted].join("\n"), 16_000),
    marks,
  };
}

export const ofProblems = (kind: Failure["kind"], problems: readonly Problem[]): Rejection =>
  rejectionOf(
    kind,
    problems.map(describeProblem),
    problems.map((problem) => `${problem.kind} ${testLabel(problem)}`),
  );

export const ofViolations = (kind: Failure["kind"], violations: readonly Violation[]): Rejection =>
  rejectionOf(
    kind,
    violations.map(({ path, message }) => `${path} ${message}`),
  );

export function ofBreakdown(kind: Failure["kind"], { message, purpose, hung }: Breakdown): Rejection {
  const [what = message, ...output] = message.split("\n");
  const cause = hung ? undefined : output.find((line) => /error\b|\bERR[_!]/i.test(line));
  return { kind, summary: cause ? `${what} ${firstLine(cause)}` : what, detail: message, marks: [purpose] };
}

/** The rejection against the gates that failed, if any did. */
export function ofGates(checks: readonly GateCheck[]): Rejection | undefined {
  const failed = checks.filter((check) => check.status === "failed");
  if (failed.length === 0) return undefined;
  const items = failed.map(({ name, diagnostics, output }) => {
    const fresh = diagnostics.slice(0, 30).map(({ file, text }) => (text.includes(file) ? text : `${file} ${text}`));
    return `The gate "${name}" fails: ${fresh.length > 0 ? `${fresh.join("\n")}\n\nIts whole output:\n` : ""}${output || "it printed nothing"}`;
  });
  const names = failed.map(({ name }) => name);
  const placed = failed.every(({ diagnostics }) => diagnostics.length > 0);
  const files = placed ? failed.flatMap(({ diagnostics }) => diagnostics.map(({ file }) => file)) : undefined;
  return { ...rejectionOf("gate", items, names), files };
}

/** Which writer a rejection goes to. No code can put right what lies wholly in the unit's own tests. */
export const outcomeOf = (input: StepInput, { files }: Rejection): "failed" | "failed-in-tests" =>
  files?.every((file) => isOwnTest(input, file)) ? "failed-in-tests" : "failed";

/** Ends a step with an outcome that sends the unit back. With no commit, the same rejection counts as a repeat on any tree. */
export function sendBack<Outcome extends string>(
  { outcome, commit }: { outcome: Outcome; commit: string | undefined },
  { kind, summary, detail, marks }: Rejection,
): Effect.Effect<{ outcome: Outcome; failure: Failure }, GitError, Verifier> {
  return Effect.gen(function* () {
    const tree = commit === undefined ? "" : (yield* Verifier.view(commit)).tree;
    const signature = digestOf(JSON.stringify([tree, kind, marks.toSorted()]));
    return { outcome, failure: { kind, summary, detail, signature } };
  });
}

/** Sends the unit's code back for breaking the set-up or the build. */
export const sendBackBroken = (
  { commit }: Work,
  breakdown: Breakdown,
): Effect.Effect<Ended<"failed">, GitError, Verifier> =>
  sendBack({ outcome: "failed", commit }, ofBreakdown("breakdown", breakdown));
