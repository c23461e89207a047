import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import { takenNumbers, type Violation } from "@brunchkit/verdict";
import { type InfraError, projectOf } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type Complaint, ofBreakdown, ofGates, ofProblems, ofViolations } from "../steps/failure.js";
import { amendedBy, excusedInRun } from "../steps/work.js";
import type { Candidate, QueueContext } from "./candidate.js";
import { verifiedTrailer } from "./commit-message.js";

/** What came of checking a merged tree. `verified` is absent when only some projects' suites were run. */
export type MergedCheck =
  | { readonly complaint: Complaint }
  | { readonly complaint?: undefined; readonly passed: number; readonly verified: string | undefined };

/** Runs the suite and the gates on candidates that have been merged onto the tip. */
export function checkMerged(
  context: QueueContext,
  {
    tip,
    commit,
    candidates,
    landed,
  }: { tip: string; commit: string; candidates: readonly Candidate[]; landed: readonly string[] },
): Effect.Effect<MergedCheck, GitError | InfraError, FileSystem> {
  return Effect.gen(function* () {
    const { verifier, projects, settings, repository } = context;
    const subject = { commit, reference: tip };
    const taken = yield* numbersTaken(context, commit, candidates);
    if (taken.length > 0) return { complaint: ofViolations("audit", taken) };
    const own = candidates.flatMap(({ brief }) => brief.targets);
    const touched =
      settings.verify.landing === "full"
        ? undefined
        : (yield* changesBetween(repository, tip, commit)).map(({ path }) => projectOf(projects, path));
    // A file outside every project may matter to any of them.
    const affected =
      !touched || touched.includes(undefined) ? projects : projects.filter((project) => touched.includes(project));
    const { problems, passed, excused } = yield* verifier.checkSuite({
      ...subject,
      targets: [...new Set([...landed, ...own])],
      strict: own,
      expected: candidates.flatMap(({ work }) => work.seenAtRed),
      amended: candidates.flatMap(({ brief, work }) => amendedBy(context, brief, work)),
      tolerated: [
        ...excusedInRun(context.recorder.state.units),
        ...candidates.flatMap(({ work }) => work.excused ?? []),
      ],
      planned: context.targets,
      projects: affected,
      // A failing batch is split, and blames no one, so its failures need no second run.
      confirm: candidates.length === 1,
    });
    if (problems.length > 0) return { complaint: ofProblems("tests", problems) };
    const complaint = ofGates(yield* verifier.checkGates(subject));
    return complaint
      ? { complaint }
      : { passed, verified: affected.length === projects.length ? verifiedTrailer(excused) : undefined };
  }).pipe(
    Effect.catchTag("Breakdown", (breakdown) => Effect.succeed({ complaint: ofBreakdown("breakdown", breakdown) })),
  );
}

function numbersTaken(
  { verifier, base }: QueueContext,
  commit: string,
  candidates: readonly Candidate[],
): Effect.Effect<Violation[], GitError> {
  return Effect.gen(function* () {
    const start = yield* verifier.view(base);
    const merged = yield* verifier.view(commit);
    const found = yield* Effect.forEach(candidates, ({ work }) =>
      Effect.zipWith(verifier.view(work.base), verifier.view(work.commit), (before, after) => {
        const added = after.listing.files.filter((file) => !before.entries.has(file));
        return takenNumbers({ base: start.listing.files, merged: merged.listing.files, added });
      }),
    );
    return found.flat();
  });
}
