import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { GitError } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { ifPresent, onDisk } from "./files.js";
import { heldByAnother } from "./index-lock.js";
import type { Move, MoveContext, Obstacle } from "./move.js";

/** Git takes its locks as soon as it has started. */
const START_MS = 5000;
/** A git that is alive holds a ref's lock for less than this. */
const PATIENCE = "1 second";

/** Moves the branch, or switches to the other. This is the step after which a move has happened. */
export function moveHead(context: MoveContext, { from, to }: Move): Effect.Effect<void, GitError> {
  const ref = `refs/heads/${to.branch}`;
  const why = ["-m", `brunch: land ${context.owner}`];
  const stdin = `update ${ref} ${to.commit} ${from.commit}\nupdate ORIG_HEAD ${from.commit}\n`;
  return Effect.acquireUseRelease(
    onDisk(() => writeFileSync(markerOf(context), "")),
    () =>
      from.branch === to.branch
        ? context.git(["update-ref", ...why, "--stdin"], { stdin })
        : context.git(["symbolic-ref", ...why, "HEAD", ref]),
    () => Effect.sync(() => rmSync(markerOf(context), { force: true })),
  );
}

/** Fails if `moveHead` would find a lock taken. */
export function needRefsFree(context: MoveContext, move: Move): Effect.Effect<void, Obstacle> {
  return Effect.suspend(() => {
    const taken = locksOf(context, move).find((lock) => existsSync(lock));
    return taken === undefined ? Effect.void : heldByAnother(taken);
  });
}

/**
 * Removes the locks of a `moveHead` that was killed. Git does not sign them, so one is ours only if we died in that step,
 * it was made as the step began, it holds nothing but what we were writing, and it does not go away.
 */
export function removeOwnRefLocks(context: MoveContext, move: Move): Effect.Effect<void, GitError> {
  const timeOf = (file: string): number => ifPresent(() => statSync(file).mtimeMs) ?? NaN;
  const written = ["", move.to.commit, move.from.commit, `ref: refs/heads/${move.to.branch}`];
  const isOurs = (lock: string): boolean => {
    const age = timeOf(lock) - timeOf(markerOf(context));
    if (!(age >= 0 && age < START_MS)) return false;
    return lock.endsWith("tables.list.lock") || written.includes(ifPresent(() => readFileSync(lock, "utf8").trim()));
  };
  return Effect.gen(function* () {
    const found = yield* onDisk(() =>
      locksOf(context, move)
        .filter(isOurs)
        .map((lock) => ({ lock, at: timeOf(lock) })),
    );
    if (found.length > 0) yield* Effect.sleep(PATIENCE);
    yield* onDisk(() => {
      for (const { lock, at } of found) if (timeOf(lock) === at) rmSync(lock, { force: true });
      rmSync(markerOf(context), { force: true });
    });
  });
}

const markerOf = ({ folder }: MoveContext): string => path.join(folder, "moving-head");

const locksOf = ({ gitDir, repository: { commonDir } }: MoveContext, { to }: Move): string[] => [
  path.join(commonDir, `refs/heads/${to.branch}.lock`),
  path.join(commonDir, "reftable/tables.list.lock"),
  ...["HEAD.lock", "ORIG_HEAD.lock", "reftable/tables.list.lock"].map((name) => path.join(gitDir, name)),
];
