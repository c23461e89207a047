import { cp, realpath } from "node:fs/promises";
import path from "node:path";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { fields, GitError } from "../git.js";
import type { Repository } from "../repository.js";
import { safePathIn, type Worktree } from "./worktree.js";

/** Copies the user's untracked files into a worktree that has been reset. */
export type Copier = (worktree: Worktree) => Effect.Effect<void, GitError, FileSystem>;

/** What git tracks is never copied: it would stand in the place of a change to it, or of its deletion, in every check. */
export function copierOf({ program, root }: Repository, copy: readonly string[]): Effect.Effect<Copier, GitError> {
  if (copy.length === 0) return Effect.succeed(() => Effect.void);
  const listing = program.run(["ls-files", "-z", "--", ...copy.map((file) => `:(literal)${file}`)], { cwd: root });
  return Effect.map(listing, (listed) => {
    const tracked = new Set(fields(listed));
    const copyOne = (worktree: Worktree, file: string): ReturnType<Copier> =>
      Effect.flatMap(safePathIn(worktree, file), (location) =>
        Effect.tryPromise({
          try: async () => {
            const filter = (_: string, to: string): boolean => !tracked.has(path.relative(worktree.path, to));
            await cp(await realpath(path.join(root, file)), location, { recursive: true, force: false, filter });
          },
          catch: (error) => new GitError({ message: `Cannot copy ${file}: ${(error as Error).message}` }),
        }),
      );
    const untracked = copy.filter((file) => !tracked.has(file));
    return (worktree) => Effect.forEach(untracked, (file) => copyOne(worktree, file), { discard: true });
  });
}
