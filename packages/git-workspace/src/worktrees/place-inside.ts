import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { GitError, orGitError } from "../git.js";
import type { Worktree } from "./worktree.js";

/**
 * Makes a path in a worktree safe for Brunch to write to, and gives it. Brunch is in no sandbox, so a link that a commit
 * or a command has left there must not lead it outside.
 */
export function placeInside(worktree: Worktree, file: string): Effect.Effect<string, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const place = path.join(worktree.path, file);
    for (let folder = path.dirname(place); folder.startsWith(`${worktree.path}/`); folder = path.dirname(folder)) {
      if (!(yield* Effect.isSuccess(fs.readLink(folder)))) continue;
      const real = yield* Effect.orElseSucceed(fs.realPath(folder), () => "");
      if (!real.startsWith(`${worktree.path}/`))
        return yield* new GitError({ message: `Cannot write ${file}: a link on the way leads out of the worktree.` });
    }
    if (yield* Effect.isSuccess(fs.readLink(place))) yield* orGitError(fs.remove(place));
    return place;
  });
}
