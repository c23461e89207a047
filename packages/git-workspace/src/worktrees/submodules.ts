import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type Git, type GitError, orGitError } from "../git.js";
import type { Repository } from "../repository.js";
import { listTree } from "../trees.js";
import { EXACT_INDEX, type Worktree } from "./worktree.js";

/** A submodule's files inside a worktree. */
export interface Submodule {
  readonly path: string;
  readonly git: Git;
}

/**
 * Fills a worktree's submodules, nested ones too, from the objects of the user's own copies.
 * `git submodule update` would write to their config and need the network.
 */
export function fillSubmodules(
  repository: Repository,
  worktree: Worktree,
  commit: string,
): Effect.Effect<Submodule[], GitError, FileSystem> {
  const fill = (parent: Submodule, at: string): Effect.Effect<Submodule[], GitError, FileSystem> =>
    Effect.gen(function* () {
      const fs = yield* FileSystem;
      const exists = (...parts: string[]): Effect.Effect<boolean, GitError> =>
        orGitError(fs.exists(path.join(...parts)));
      if (!(yield* exists(worktree.path, parent.path, ".gitmodules"))) return [];
      const filled: Submodule[] = [];
      for (const entry of yield* listTree(parent, at)) {
        const folder = path.posix.join(parent.path, entry.path);
        if (entry.type !== "gitlink" || !(yield* exists(repository.root, folder, ".git"))) continue;
        const cwd = path.join(worktree.path, folder);
        const where = [`--git-dir=${path.join(repository.root, folder, ".git")}`, `--work-tree=${cwd}`, ...EXACT_INDEX];
        const env = { GIT_INDEX_FILE: path.join(worktree.privateDir, `index-${encodeURIComponent(folder)}`) };
        const git: Git = (args, options) => repository.program.run([...where, ...args], { ...options, cwd, env });
        yield* git(["read-tree", "--reset", "-u", entry.object]);
        yield* git(["clean", "-ffdxq"]);
        filled.push({ path: folder, git }, ...(yield* fill({ path: folder, git }, entry.object)));
      }
      return filled;
    });
  return fill({ path: "", git: worktree.git }, commit);
}
