import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import { type InfraError, projectOf } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type Complaint, ofBreakdown, ofGates, ofProblems } from "../steps/failure.js";
import { amendedBy } from "../steps/work.js";
import type { Candidate, QueueContext } from "./candidate.js";

/** What came of checking a merged tree. `whole` is false when only some projects' suites were run. */
export type MergedCheck =
  | { readonly complaint: Complaint }
  | { readonly complaint?: undefined; readonly passed: number; readonly whole: boolean };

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
    const own = candidates.flatMap(({ brief }) => brief.targets);
    const touched =
      settings.verify.landing === "full"
        ? undefined
        : (yield* changesBetween(repository, tip, commit)).map(({ path }) => projectOf(projects, path));
    // A file outside every project may matter to any of them.
    const affected =
      !touched || touched.includes(undefined) ? projects : projects.filter((project) => touched.includes(project));
    const { problems, passed } = yield* verifier.checkSuite({
      ...subject,
      targets: [...new Set([...landed, ...own])],
      strict: own,
      expected: candidates.flatMap(({ work }) => work.seenAtRed),
      amended: candidates.flatMap(({ brief, work }) => amendedBy(context, brief, work)),
      projects: affected,
      // A failing batch is split, and blames no one, so its failures need no second run.
      confirm: candidates.length === 1,
    });
    if (problems.length > 0) return { complaint: ofProblems("tests", problems) };
    const complaint = ofGates(yield* verifier.checkGates(subject));
    return complaint ? { complaint } : { passed, whole: affected.length === projects.length };
  }).pipe(
    Effect.catchTag("Breakdown", (breakdown) => Effect.succeed({ complaint: ofBreakdown("breakdown", breakdown) })),
  );
}
