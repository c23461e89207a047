import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { treeOf, writeCommit } from "../commits.js";
import { type GitError, orGitError } from "../git.js";
import { gitDirOf, type Repository } from "../repository.js";
import { findSecrets } from "../secrets/find-secrets.js";
import { unlinkWorktrees } from "./linked-worktrees.js";
import { takeSnapshot } from "./snapshot.js";
import { type LeaseRecord, leaseRecordFile, removeWorktree, type Worktree, worktreeAt } from "./worktree.js";

/** What to reclaim. */
export interface ReclaimOptions {
  /** Holds the folders of pools that no process uses any more. */
  readonly folder: string;
  /** The pools in it whose worktrees may hold someone's edits. */
  readonly edited: readonly string[];
  /** Given a commit of each such worktree's files before it is removed. */
  readonly keep: (commit: string) => Effect.Effect<void, GitError>;
}

/** Removes the worktrees that a dead process left. Gives their number. */
export function reclaimWorktrees(
  repository: Repository,
  { folder: given, edited, keep }: ReclaimOptions,
): Effect.Effect<number, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { program } = repository;
    const list = (location: string): Effect.Effect<string[]> =>
      Effect.orElseSucceed(fs.readDirectory(location), () => []);
    const folder = yield* Effect.orElseSucceed(fs.realPath(given), () => given);
    yield* unlinkWorktrees(repository, folder);
    let reclaimed = 0;
    for (const pool of yield* list(folder)) {
      for (const name of (yield* list(path.join(folder, pool))).filter((each) => each.endsWith(".private"))) {
        const gitDir = yield* gitDirOf(repository);
        const worktree = worktreeAt(program, { gitDir, folder: path.join(folder, pool, path.parse(name).name) });
        const commit = edited.includes(pool) ? yield* unsavedWork(repository, worktree) : undefined;
        if (commit !== undefined) yield* keep(commit);
        yield* removeWorktree(worktree);
        reclaimed += 1;
      }
    }
    yield* orGitError(fs.remove(folder, { recursive: true, force: true }));
    return reclaimed;
  });
}

function unsavedWork(
  repository: Repository,
  worktree: Worktree,
): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const leaseRecord = yield* fs.readFileString(leaseRecordFile(worktree)).pipe(
      Effect.flatMap((text) => Effect.try(() => JSON.parse(text) as LeaseRecord)),
      Effect.option,
    );
    // Without a whole record it was being filled or removed, and was in nobody's hands.
    if (Option.isNone(leaseRecord) || !(yield* orGitError(fs.exists(worktree.path)))) return undefined;
    const { commit, secretFiles, large } = leaseRecord.value;
    for (const lock of ["index.lock", "masked-index.lock"])
      yield* orGitError(fs.remove(path.join(worktree.privateDir, lock), { force: true }));
    const secrets = yield* findSecrets(repository, { commit, files: secretFiles });
    const snapshot = yield* takeSnapshot(worktree, { commit, submodules: [], screen: { secrets, large } });
    const tree = snapshot.maskedTree ?? snapshot.tree;
    if (tree === (yield* treeOf(repository, commit))) return undefined;
    return yield* writeCommit(repository, {
      tree,
      parents: [commit],
      message: "What a worktree held when its process died\n",
    });
  });
}
