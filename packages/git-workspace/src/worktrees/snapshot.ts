import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { fields, type GitError, line, orGitError } from "../git.js";
import type { Submodule } from "./submodules.js";
import type { Worktree } from "./worktree.js";

/** A worktree's files, stored. */
export interface Snapshot {
  readonly tree: string;
  /** What could not be stored as it was, one sentence each. */
  readonly notes: readonly string[];
}

/** Stores every file in a worktree that is not ignored. */
export function takeSnapshot(
  worktree: Worktree,
  submodules: readonly Submodule[],
): Effect.Effect<Snapshot, GitError, FileSystem> {
  return Effect.gen(function* () {
    const notes = (yield* flattenNestedRepositories(worktree)).map(
      (folder) => `${folder} was a repository of its own: its files were kept, and its history was not.`,
    );
    const added = yield* worktree.git(["add", "--all", "--ignore-errors"], { allow: [1] });
    if (added.exitCode !== 0) notes.push(`Git would not store some files: ${added.stderr.trim().slice(0, 1000)}`);
    for (const submodule of submodules) {
      const edited = fields(yield* submodule.git(["ls-files", "-z", "--modified", "--others", "--exclude-standard"]));
      if (edited.length === 0) continue;
      notes.push(
        `Edits inside the submodule ${submodule.path} cannot be delivered: ${edited.slice(0, 10).join(", ")}.`,
      );
    }
    return { tree: line(yield* worktree.git(["write-tree"])), notes };
  });
}

/** Git would store a nested repository as a pointer to a commit that nobody has, and its files would be lost. */
function flattenNestedRepositories(worktree: Worktree): Effect.Effect<string[], GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const flattened: string[] = [];
    for (;;) {
      const untracked = fields(yield* worktree.git(["ls-files", "-z", "--others", "--exclude-standard"]));
      const nested = untracked.filter((file) => file.endsWith("/"));
      if (nested.length === 0) return flattened;
      for (const folder of nested)
        yield* orGitError(fs.remove(path.join(worktree.path, folder, ".git"), { recursive: true }));
      flattened.push(...nested);
    }
  });
}
