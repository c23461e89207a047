import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { treeOf, writeCommit } from "../commits.js";
import { type GitError, line, orGitError } from "../git.js";
import type { Repository } from "../repository.js";
import { takeSnapshot } from "./snapshot.js";
import { removeWorktree, type Worktree, worktreeAt } from "./worktree.js";

/** What to reclaim. */
export interface Reclaiming {
  /** Holds the folders of pools that no process uses any more. */
  readonly folder: string;
  /** The pools in it whose worktrees may hold someone's edits. */
  readonly edited: readonly string[];
  /** Given a commit of each such worktree's files before it is removed. */
  readonly keep: (commit: string) => Effect.Effect<void, GitError>;
}

/** Removes the worktrees that a dead process left, with git's records of them and nobody else's. Gives their number. */
export function reclaimWorktrees(
  repository: Repository,
  { folder: given, edited, keep }: Reclaiming,
): Effect.Effect<number, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const [folder, records] = [
      yield* Effect.orElseSucceed(fs.realPath(given), () => given),
      path.join(repository.commonDir, "worktrees"),
    ];
    const begun = yield* worktreesBegun(folder);
    let reclaimed = 0;
    for (const name of yield* Effect.orElseSucceed(fs.readDirectory(records), () => [])) {
      const adminDir = path.join(records, name);
      const link = yield* Effect.orElseSucceed(fs.readFileString(path.join(adminDir, "gitdir")), () => "");
      // Git names a record for its worktree, with a number if that is taken, before it writes where the worktree is.
      if (link === "" && begun.some((each) => name.startsWith(each) && /^\d*$/.test(name.slice(each.length))))
        yield* orGitError(fs.remove(adminDir, { recursive: true, force: true }));
      const place = path.dirname(path.resolve(adminDir, link.trim()));
      if (!place.startsWith(`${folder}/`)) continue;
      const worktree = worktreeAt(repository, {
        folder: place,
        adminDir,
        excludes: path.join(path.dirname(place), "excludes"),
      });
      const commit = edited.includes(path.basename(path.dirname(place)))
        ? yield* unsavedWork(repository, worktree)
        : undefined;
      if (commit !== undefined) yield* keep(commit);
      yield* removeWorktree(worktree);
      reclaimed += 1;
    }
    yield* orGitError(fs.remove(folder, { recursive: true, force: true }));
    return reclaimed;
  });
}

/** The names of the worktrees that the pools in a folder had begun to add, and had not finished removing. */
function worktreesBegun(folder: string): Effect.Effect<string[], never, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const list = (place: string): Effect.Effect<string[]> => Effect.orElseSucceed(fs.readDirectory(place), () => []);
    const names = yield* Effect.forEach(yield* list(folder), (pool) => list(path.join(folder, pool)));
    return names.flat().flatMap((name) => /^(.+)\.private$/.exec(name)?.[1] ?? []);
  });
}

function unsavedWork(
  repository: Repository,
  worktree: Worktree,
): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const index = path.join(worktree.privateDir, "index");
    // One that was never filled, or is half removed, was in nobody's hands.
    const parts = [worktree.path, index, path.join(worktree.adminDir, "index"), path.join(worktree.adminDir, "HEAD")];
    if (!(yield* orGitError(Effect.every(parts, (part) => fs.exists(part))))) return undefined;
    yield* orGitError(fs.remove(`${index}.lock`, { force: true }));
    const head = line(yield* worktree.git(["rev-parse", "HEAD"]));
    const { tree } = yield* takeSnapshot(worktree, { commit: head, submodules: [] });
    if (tree === (yield* treeOf(repository, head))) return undefined;
    return yield* writeCommit(repository, {
      tree,
      parents: [head],
      message: "What a worktree held when its process died\n",
    });
  });
}
