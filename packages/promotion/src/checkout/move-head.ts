import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { GitError } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { heldByAnother } from "./index-lock.js";
import type { Move, Site } from "./move.js";
import type { Obstacle } from "./obstacle.js";
import { ifPresent, onDisk } from "./on-disk.js";

/** Git takes its locks as soon as it has started. */
const START_MS = 5000;
/** A git that is alive holds a ref's lock for less than this. */
const PATIENCE = "1 second";

/** Moves the branch, or switches to the other. This is the step after which a move has happened. */
export function moveHead(site: Site, { from, to }: Move): Effect.Effect<void, GitError> {
  const [ref, why] = [`refs/heads/${to.branch}`, ["-m", `brunch: land ${site.owner}`]];
  const stdin = `update ${ref} ${to.commit} ${from.commit}\nupdate ORIG_HEAD ${from.commit}\n`;
  return Effect.acquireUseRelease(
    onDisk(() => writeFileSync(markerOf(site), "")),
    () =>
      from.branch === to.branch
        ? site.git(["update-ref", ...why, "--stdin"], { stdin })
        : site.git(["symbolic-ref", ...why, "HEAD", ref]),
    () => Effect.sync(() => rmSync(markerOf(site), { force: true })),
  );
}

/** Fails if `moveHead` would find a lock taken. */
export function needRefsFree(site: Site, move: Move): Effect.Effect<void, Obstacle> {
  return Effect.suspend(() => {
    const taken = locksOf(site, move).find((lock) => existsSync(lock));
    return taken === undefined ? Effect.void : heldByAnother(taken);
  });
}

/**
 * Removes the locks of a `moveHead` that was killed. Git does not sign them, so one is ours only if we died in that step,
 * it was made as the step began, it holds nothing but what we were writing, and it does not go away.
 */
export function removeOwnRefLocks(site: Site, move: Move): Effect.Effect<void, GitError> {
  const timeOf = (file: string): number => ifPresent(() => statSync(file).mtimeMs) ?? NaN;
  const written = ["", move.to.commit, move.from.commit, `ref: refs/heads/${move.to.branch}`];
  const isOurs = (lock: string): boolean => {
    const age = timeOf(lock) - timeOf(markerOf(site));
    if (!(age >= 0 && age < START_MS)) return false;
    return lock.endsWith("tables.list.lock") || written.includes(ifPresent(() => readFileSync(lock, "utf8").trim()));
  };
  return Effect.gen(function* () {
    const found = yield* onDisk(() =>
      locksOf(site, move)
        .filter(isOurs)
        .map((lock) => ({ lock, at: timeOf(lock) })),
    );
    if (found.length > 0) yield* Effect.sleep(PATIENCE);
    yield* onDisk(() => {
      for (const { lock, at } of found) if (timeOf(lock) === at) rmSync(lock, { force: true });
      rmSync(markerOf(site), { force: true });
    });
  });
}

const markerOf = ({ folder }: Site): string => path.join(folder, "moving-head");

const locksOf = ({ gitDir, repository: { commonDir } }: Site, { to }: Move): string[] => [
  path.join(commonDir, `refs/heads/${to.branch}.lock`),
  path.join(commonDir, "reftable/tables.list.lock"),
  ...["HEAD.lock", "ORIG_HEAD.lock", "reftable/tables.list.lock"].map((name) => path.join(gitDir, name)),
];
