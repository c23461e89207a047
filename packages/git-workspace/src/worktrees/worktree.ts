import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import { type Git, type GitError, isObjectId, orGitError } from "../git.js";
import type { Repository } from "../repository.js";

/** A detached worktree of ours. */
export interface Worktree {
  readonly path: string;
  /** Git's own folder for it, inside the repository. */
  readonly adminDir: string;
  /** A folder beside it, for our index and the like. */
  readonly privateDir: string;
  /** Runs git on it through an index of our own, so nothing done inside it can redirect git or hide an edit. */
  readonly git: Git;
}

/** The user's settings that would make git skip a file, or trust a stale record of one. */
export const EXACT_INDEX = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  "core.ignoreStat=false",
  "core.trustctime=true",
  "core.checkStat=default",
  "core.safecrlf=false",
  "core.protectHFS=true",
  "core.protectNTFS=true",
].flatMap((setting) => ["-c", setting]);

/** Registers an empty worktree at `folder`. Callers take turns, as git does not. */
export function addWorktree(
  repository: Repository,
  { folder, commit, excludes }: { folder: string; commit: string; excludes: string },
): Effect.Effect<Worktree, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    yield* orGitError(fs.makeDirectory(`${folder}.private`, { recursive: true }));
    // Another process may be adding or removing a worktree of the same repository.
    yield* Effect.retry(
      repository.git([...EXACT_INDEX, "worktree", "add", "--no-checkout", "--detach", folder, commit]),
      {
        times: 3,
        schedule: Schedule.exponential("100 millis"),
      },
    );
    const link = yield* orGitError(fs.readFileString(path.join(folder, ".git")));
    const adminDir = path.resolve(folder, link.replace(/^gitdir: |\n$/g, ""));
    return worktreeAt(repository, { folder, adminDir, excludes });
  });
}

/** A worktree that has been registered. */
export function worktreeAt(
  { program }: Repository,
  { folder, adminDir, excludes }: { folder: string; adminDir: string; excludes: string },
): Worktree {
  const privateDir = `${folder}.private`;
  const where = [
    `--git-dir=${adminDir}`,
    `--work-tree=${folder}`,
    "-c",
    `core.excludesFile=${excludes}`,
    ...EXACT_INDEX,
  ];
  const git: Git = (args, options) =>
    program.run([...where, ...args], {
      cwd: folder,
      ...options,
      env: { GIT_INDEX_FILE: path.join(privateDir, "index"), ...options?.env },
    });
  return { path: folder, adminDir, privateDir, git };
}

/** Makes a worktree hold exactly a commit, and whatever matches `keep`. */
export function resetWorktree(
  worktree: Worktree,
  commit: string,
  keep: readonly string[],
): Effect.Effect<void, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const link = path.join(worktree.path, ".git");
    yield* orGitError(
      Effect.all([
        fs.makeDirectory(worktree.path, { recursive: true }),
        fs.remove(link, { recursive: true, force: true }),
        fs.writeFileString(link, `gitdir: ${worktree.adminDir}\n`),
      ]),
    );
    const files = Effect.zipRight(
      worktree.git(["read-tree", "--reset", "-u", commit]),
      worktree.git(["clean", "-ffdxq", ...keep.flatMap((pattern) => ["-e", pattern])]),
    );
    yield* Effect.all([files, detach(worktree, commit)], { concurrency: 2 });
    // For `git status` and `git diff` run inside the worktree.
    const [ours, theirs] = [path.join(worktree.privateDir, "index"), path.join(worktree.adminDir, "index")];
    yield* orGitError(fs.copy(ours, theirs, { overwrite: true, preserveTimestamps: true }));
  });
}

/** A detached `HEAD` is a file with a commit's id in it, and writing that spares a process. With reftable it is not. */
function detach({ adminDir, git }: Worktree, commit: string): Effect.Effect<unknown, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    if (!isObjectId(commit) || (yield* orGitError(fs.exists(path.join(adminDir, "reftable")))))
      return yield* git(["-c", "core.logAllRefUpdates=false", "update-ref", "--no-deref", "HEAD", commit]);
    // It is put in place whole, and never written through a link that was left there.
    const draft = path.join(adminDir, "brunch-head");
    return yield* orGitError(
      Effect.all([
        fs.remove(draft, { force: true }),
        fs.writeFileString(draft, `${commit}\n`, { flag: "wx" }),
        fs.rename(draft, path.join(adminDir, "HEAD")),
      ]),
    );
  });
}

/** Deletes a worktree and git's record of it. */
export function removeWorktree(worktree: Worktree): Effect.Effect<void, GitError, FileSystem> {
  return Effect.flatMap(FileSystem, (fs) =>
    Effect.forEach(
      // The index goes first, so that a removal which is cut short is not taken for someone's edits. Its folder
      // goes last, as it was made first: it is what shows that a half-made or half-removed record is ours.
      [path.join(worktree.privateDir, "index"), worktree.path, worktree.adminDir, worktree.privateDir],
      (folder) => fs.remove(folder, { recursive: true, force: true }),
      {
        discard: true,
      },
    ),
  ).pipe(orGitError);
}
