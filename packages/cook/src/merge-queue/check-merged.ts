import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import { takenNumbers, type Violation } from "@brunchkit/verdict/internal";
import { type InfraError, projectOf } from "@brunchkit/verifier/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { targetsWithHeldBack } from "../work/held-back.js";
import { ofBreakdown, ofGates, ofProblems, ofViolations, type Rejection } from "../work/rejection.js";
import { checkSuiteWithMoves, movesInRun } from "../work/suite-with-moves.js";
import { Verifier } from "../work/verifier.js";
import { amendedBy, deliveryCheck, excusedInRun, expectedTests } from "../work/work.js";
import { verifiedTrailer } from "./commit-message.js";
import type { Candidate, QueueContext } from "./merge-queue.js";

/** What came of checking a merged tree. `verified` is absent when only some projects' suites were run. */
export type MergedCheck =
  | { readonly rejection: Rejection }
  | { readonly rejection?: undefined; readonly passed: number; readonly verified: string | undefined };

/** Runs the suite and the gates on candidates that have been merged onto the tip. */
export function checkMerged(
  context: QueueContext,
  {
    tip,
    commit,
    candidates,
    landed,
  }: { tip: string; commit: string; candidates: readonly Candidate[]; landed: readonly string[] },
): Effect.Effect<MergedCheck, GitError | InfraError, FileSystem | Verifier> {
  return Effect.gen(function* () {
    const { projects, settings, repository } = context;
    // The other branch of a merge is the run's new base. What passes there must pass here, though the tip never had it.
    const isMerge = candidates.some(({ work }) => work.merge);
    const subject = { commit, reference: isMerge ? context.base : tip };
    const taken = yield* numbersTaken(context, commit, candidates);
    if (taken.length > 0) return { rejection: ofViolations("audit", taken) };
    const own = candidates.flatMap(targetsWithHeldBack);
    const touched =
      settings.verify.landing === "full" || isMerge
        ? undefined
        : (yield* changesBetween(repository, tip, commit)).map(({ path }) => projectOf(projects, path));
    // A file outside every project may matter to any of them.
    const affected =
      !touched || touched.includes(undefined) ? projects : projects.filter((project) => touched.includes(project));
    const { problems, passed, excused } = yield* checkSuiteWithMoves({
      ...subject,
      targets: [...new Set([...landed, ...own])],
      strict: own,
      expected: candidates.flatMap(({ work }) => expectedTests(work)),
      moves: movesInRun(context.state.units),
      amended: [
        ...candidates.flatMap(({ brief, work }) => amendedBy(context, brief, work)),
        ...(isMerge ? deliveryCheck(context, context.state.units).amended : []),
      ],
      tolerated: [...excusedInRun(context.state.units), ...candidates.flatMap(({ work }) => work.excused ?? [])],
      planned: context.targets,
      projects: affected,
      // A failing batch is split, and blames no one, so its failures need no second run.
      confirm: candidates.length === 1,
    });
    if (problems.length > 0) return { rejection: ofProblems("tests", problems) };
    const rejection = ofGates(yield* Verifier.checkGates(subject));
    return rejection
      ? { rejection }
      : { passed, verified: affected.length === projects.length ? verifiedTrailer(excused) : undefined };
  }).pipe(
    Effect.catchTag("Breakdown", (breakdown) => Effect.succeed({ rejection: ofBreakdown("breakdown", breakdown) })),
  );
}

function numbersTaken(
  { base }: QueueContext,
  commit: string,
  candidates: readonly Candidate[],
): Effect.Effect<Violation[], GitError, Verifier> {
  return Effect.gen(function* () {
    const start = yield* Verifier.view(base);
    const merged = yield* Verifier.view(commit);
    const found = yield* Effect.forEach(candidates, ({ work }) =>
      Effect.gen(function* () {
        const before = yield* Verifier.view(work.merge?.theirs ?? work.base);
        const after = yield* Verifier.view(work.commit);
        const added = after.listing.files.filter((file) => !before.entries.has(file));
        // In a merge, it is the other branch that may have taken a number meanwhile.
        const ours = work.merge && (yield* Verifier.view(work.merge.ours));
        const old = start.listing.files.filter((file) => !ours || ours.entries.has(file));
        return takenNumbers({ base: old, merged: merged.listing.files, added });
      }),
    );
    return found.flat();
  });
}
