import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type Git, type GitError, orGitError } from "../git.js";
import { findRepository, type Repository } from "../repository.js";
import { listTree } from "../trees.js";
import { makeOwnRepository, readTemplate, type RepositoryTemplate } from "./own-repository.js";
import { gitOnFolder, type Worktree } from "./worktree.js";

/** A submodule's files inside a worktree. */
export interface Submodule {
  readonly path: string;
  readonly git: Git;
  readonly borrowed: readonly string[];
}

/** Fills a worktree's submodules, nested ones too. Each is a repository of its own, as the worktree is. */
export type FillSubmodules = (worktree: Worktree, commit: string) => Effect.Effect<Submodule[], GitError, FileSystem>;

/** The objects come from the user's own copies. `git submodule update` would need the network. */
export function submoduleFiller({ program, root }: Repository): Effect.Effect<FillSubmodules, never, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const exists = (...parts: string[]): Effect.Effect<boolean, GitError> => orGitError(fs.exists(path.join(...parts)));
    const templateOf = yield* Effect.cachedFunction(
      (folder: string): Effect.Effect<RepositoryTemplate | undefined, GitError, FileSystem> =>
        Effect.gen(function* () {
          if (!(yield* exists(root, folder, ".git"))) return undefined;
          const repository = yield* findRepository(program, path.join(root, folder));
          return repository && (yield* readTemplate(repository));
        }).pipe(Effect.uninterruptible),
    );
    const fill = (worktree: Worktree, parent: Omit<Submodule, "borrowed">, at: string): ReturnType<FillSubmodules> =>
      Effect.gen(function* () {
        if (!(yield* exists(worktree.path, parent.path, ".gitmodules"))) return [];
        const filled: Submodule[] = [];
        for (const { type, path: name, object: commit } of yield* listTree(parent, at)) {
          const relative = path.posix.join(parent.path, name);
          const template = type === "gitlink" ? yield* templateOf(relative) : undefined;
          if (!template) continue;
          const folder = path.join(worktree.path, relative);
          const index = path.join(worktree.privateDir, `index-${encodeURIComponent(relative)}`);
          const git = gitOnFolder(program, { gitDir: template.gitDir, folder, index });
          yield* git(["read-tree", "--reset", "-u", commit]);
          yield* git(["clean", "-ffdxq"]);
          yield* makeOwnRepository(folder, { template, commit, index, excludes: template.excludes });
          const submodule = { path: relative, git, borrowed: template.borrowed };
          filled.push(submodule, ...(yield* fill(worktree, submodule, commit)));
        }
        return filled;
      });
    return (worktree, commit) => fill(worktree, { path: "", git: worktree.git }, commit);
  });
}
