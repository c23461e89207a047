import type { GitError, Repository } from "@brunchkit/git-workspace";
import { readRef } from "@brunchkit/git-workspace/internal";
import { RUN_UNIT } from "@brunchkit/net-compiler/internal";
import { checkOutInto } from "@brunchkit/promotion/internal";
import { type RunEnded, type RunState, tipRef } from "@brunchkit/run-state/internal";
import type { Recorder } from "@brunchkit/run-store/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { deliverRun } from "./branches.js";

/** Delivers what landed: as `cook/<run>` if the final check passed, and otherwise as `cook-partial/<run>`. With nothing to deliver, a run is never completed. */
export function finishRun(
  repository: Repository,
  { state, warn }: Recorder,
  settled: boolean,
): Effect.Effect<RunEnded, GitError, FileSystem> {
  return Effect.gen(function* () {
    const { runId, start, plan, policy } = state.started;
    const { revision } = state;
    const completed = state.units.get(RUN_UNIT)?.status === "done";
    const tip = (yield* readRef(repository, tipRef(runId))) ?? start;
    const ended = { type: "run-ended", repo: repository.root, branch: null, partialBranch: null } as const;
    const status = completed ? "completed" : settled ? "halted" : "interrupted";
    if (tip === start && completed) return { ...ended, status: "halted", problem: nothingBuilt(state) };
    if (tip === start || (tip === revision?.from && !completed)) return { ...ended, status };

    // Nothing was added, so the branch stays as it is, with whatever the user has done to it meanwhile.
    if (revision && tip === revision.from) return { ...ended, status, branch: revision.branch, commit: tip };

    const started = revision ? { ...state.started, base: revision.from } : state.started;
    const { branch, commit, warnings } = yield* deliverRun(repository, started, {
      tip,
      completed,
      revising: revision?.branch,
    });
    yield* Effect.forEach(warnings, warn);
    if (!completed) return { ...ended, status, partialBranch: branch };
    if (revision && branch !== revision.branch)
      yield* warn(`${revision.branch} was moved or checked out meanwhile, so the revision is on ${branch}.`);
    if (plan.mode === "brownfield") return { ...ended, status, branch, commit };

    const folder = policy.out ?? repository.root;
    const delivered: RunEnded = { ...ended, status, branch };
    return yield* Effect.match(checkOutInto(repository, branch, folder, { owner: runId }), {
      onSuccess: (refusal) => ({
        ...delivered,
        repo: folder,
        problem: refusal && `The branch is in ${folder}, and is not checked out: ${refusal}`,
      }),
      onFailure: ({ message }) => ({
        ...delivered,
        problem: `The branch could not be copied to ${folder}: ${message}`,
      }),
    });
  });
}

/** Why a run that passed its final check has no branch. */
function nothingBuilt({ units }: RunState): string {
  const slices = [...units.values()].filter(({ kind }) => kind === "slice");
  const skipped = slices.filter(({ status }) => status === "skipped").length;
  const why =
    skipped === slices.length
      ? "every slice was skipped"
      : skipped > 0
        ? "each slice was skipped, or its tests passed with no change"
        : "the tests passed with no change";
  return `Nothing was built, so there is no branch: ${why}. If the work is still wanted, start a new run with \`brunch cook\`.`;
}
