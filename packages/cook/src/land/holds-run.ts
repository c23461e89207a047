import { type GitError, isAncestor, readRef, type Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import type { RunEnded } from "../run/run-event.js";

/** Whether a commit holds a completed run's branch or, once that has been removed, what was delivered on it. */
export function holdsRun(
  repository: Repository,
  { branch, commit }: RunEnded,
  ours: string,
): Effect.Effect<boolean, GitError> {
  return Effect.gen(function* () {
    const theirs = yield* readRef(repository, `refs/heads/${branch}`);
    if (theirs) return yield* isAncestor(repository, theirs, ours);
    if (commit === undefined) return false;
    // Git may have pruned a commit that was never merged.
    return yield* Effect.orElseSucceed(isAncestor(repository, commit, ours), () => false);
  });
}
