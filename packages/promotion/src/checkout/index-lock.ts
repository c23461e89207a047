import { linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { GitError } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { ifPresent, onDisk } from "./files.js";
import { type MoveContext, Obstacle } from "./move.js";

/**
 * Holds git's lock on the index until the scope closes. The lock names its owner from the moment that it exists, so one
 * that a killed process left is taken over, and nobody else's is ever mistaken for it.
 */
export function lockIndex({
  gitDir,
  folder,
  owner,
}: MoveContext): Effect.Effect<void, Obstacle | GitError, Scope.Scope> {
  const lock = path.join(gitDir, "index.lock");
  const draft = path.join(folder, "lock");
  const text = `Brunch is writing this checkout for ${owner}. If it was stopped, run \`brunch status\`.\n`;
  const isOurs = (): boolean => ifPresent(() => readFileSync(lock, "utf8")) === text;
  const take = (): boolean => {
    rmSync(draft, { force: true });
    writeFileSync(draft, text, { flush: true });
    try {
      linkSync(draft, lock);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    return isOurs();
  };
  return Effect.asVoid(
    Effect.acquireRelease(
      Effect.filterOrFail(onDisk(take), Boolean, () => heldByAnother(lock)),
      () => Effect.orDie(onDisk(() => isOurs() && rmSync(lock))),
    ),
  );
}

export const heldByAnother = (lock: string): Obstacle =>
  new Obstacle({ message: `Another process holds ${lock}. If no git command is running, remove that file.` });
