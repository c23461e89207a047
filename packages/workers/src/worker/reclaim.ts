import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { deleteRef, listRefs, moveRef, reclaimWorktrees } from "@brunchkit/git-workspace/internal";
import { keptRef } from "@brunchkit/run-state/internal";
import { digestOf } from "@brunchkit/state-folder/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

/** Clears what a dead worker left in a numbered folder that this process holds. Gives the refs that now hold its unfinished work. */
export function reclaim(repository: Repository, slot: string): Effect.Effect<string[], GitError, FileSystem> {
  return Effect.gen(function* () {
    const kept: string[] = [];
    const keep = (runId: string, commit: string): Effect.Effect<void, GitError> =>
      Effect.map(
        moveRef(repository, keptRef(runId, commit), { to: commit }),
        () => void kept.push(keptRef(runId, commit)),
      );
    const folder = worktreesIn(slot);
    for (const name of yield* Effect.orElseSucceed((yield* FileSystem).readDirectory(folder), () => [])) {
      // Each folder in there is named for its run, and then a plus sign.
      const [runId = name] = name.split("+");
      yield* reclaimWorktrees(repository, {
        folder: path.join(folder, name),
        edited: ["agent"],
        keep: (commit) => keep(runId, commit),
      });
    }
    for (const [ref, at] of yield* listRefs(repository, "refs/brunch/")) {
      if (!ref.includes(`/${refsOf(slot)}`)) continue;
      if (ref.endsWith("/attempt")) yield* keep(ref.split("/")[2] ?? "", at);
      yield* deleteRef(repository, ref, at);
    }
    return kept;
  });
}

export const worktreesIn = (slot: string): string => path.join(slot, "worktrees");

/** How the names of a numbered folder's refs begin, among those of any run. */
export const refsOf = (slot: string): string => `@worker/${digestOf(slot).slice(0, 12)}/`;
