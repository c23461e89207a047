import { describeFinding, type Evidence } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import { reviewerTurn } from "../agents/reviewer-turn.js";
import { backgroundOf } from "../prompts/background.js";
import { writersWords } from "../prompts/hand-over.js";
import { type Lens, LENS_NAMES, onlyReads, reviewerPrompt } from "../prompts/reviewer.js";
import { afterRound } from "../review/concerns.js";
import { diffWithMoves, type FilePatch } from "../review/diff-with-moves.js";
import { type MechanicalDiff, readMechanical } from "../review/mechanical.js";
import { ancestorOf } from "../work/merge-sides.js";
import { rejectionOf, sendBack } from "../work/rejection.js";
import type { Step, StepEffect, StepInput } from "../work/step.js";
import { isTransformation } from "../work/transformation.js";
import { onlyRelocks } from "./triage.js";

/** Has fresh agents read the change. A light review has a budget of its own. */
export const review: Step<"review"> = (input) =>
  Effect.gen(function* () {
    const { config, unit, work } = input;
    const full = unit.evidence.triage?.depth === "full";
    const earlier = unit.failures.findLast(({ kind }) => kind === "review");
    const sections = (yield* diffWithMoves(config.repository, work.base, work.commit)).filter(
      ({ path }) => config.freeze.roleOf(path) !== "lockfile" || onlyRelocks(input),
    );
    const { roleOf } = config.freeze;
    const mechanical = readMechanical(sections, {
      isTest: (path) => ["test", "target"].includes(roleOf(path)),
      isDelicate: (path) => !["source", "test", "target"].includes(roleOf(path)),
    });
    const shared = {
      background: yield* backgroundOf(input),
      sections,
      mechanical,
      transformation: isTransformation(input) && !work.merge ? { suite: unit.evidence.suite } : undefined,
      theirs: yield* theirSide(input),
      amendments: work.amendments,
      suppressions: unit.evidence.suppressions ?? [],
      covers: unit.evidence.covers,
      earlier: earlier?.detail,
      concerns: unit.evidence.triage?.concerns,
      writersWords: writersWords(work),
    };
    const rounds = yield* Effect.forEach(
      callsOf(input, full),
      (lenses) =>
        reviewerTurn(input, {
          prompt: reviewerPrompt({ ...shared, lenses }),
          focus: lenses[0],
          onlyReads: onlyReads(lenses),
        }),
      { concurrency: "unbounded" },
    );

    const round = { findings: rounds.flatMap(({ findings }) => findings), settled: rounds[0]?.settled ?? [] };
    const evidence = { ...afterRound(unit, round), mechanical: mechanical ? outlineOf(mechanical) : null };
    const blockers = evidence.review.filter(({ severity }) => severity === "blocker");
    if (blockers.length === 0) return { outcome: "passed", evidence } as const;

    const rejection = rejectionOf(
      "review",
      blockers.map((finding) => `Review: ${describeFinding(finding)}`),
      blockers.map(({ title }) => title.toLowerCase()),
    );
    const { failure } = yield* sendBack({ outcome: "failed", commit: undefined }, rejection);
    return { outcome: full ? "failed" : "failed-light", failure, evidence } as const;
  });

const outlineOf = ({ patterns, moves, unexplained }: MechanicalDiff): NonNullable<Evidence["mechanical"]> => ({
  patterns: patterns.map(({ examples: _examples, ...pattern }) => pattern),
  renamedFiles: moves.reduce((sum, { count }) => sum + count, 0),
  exceptions: unexplained,
});

/** The lenses of each call. The first call has correctness. A small job is not worth three, unless the user asks for them. */
function callsOf(input: StepInput, full: boolean): (readonly [Lens, ...Lens[]])[] {
  if (!full) return [["correctness"]];
  const isSmallJob = input.unit.request !== undefined || isTransformation(input);
  return isSmallJob && input.config.policy.review !== "full" ? [LENS_NAMES] : LENS_NAMES.map((lens) => [lens]);
}

/** What the other branch did to the files that conflicted. A writer who drops that leaves no trace in its own diff. */
function theirSide({ config, work: { merge } }: StepInput): StepEffect<FilePatch[]> {
  if (!merge?.conflicts.length) return Effect.succeed([]);
  return Effect.gen(function* () {
    const sections = yield* diffWithMoves(config.repository, yield* ancestorOf(config, merge), merge.theirs);
    return sections.filter(({ path, from = path }) => merge.conflicts.includes(path) || merge.conflicts.includes(from));
  });
}
