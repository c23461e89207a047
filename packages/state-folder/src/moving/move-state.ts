import { accessSync, constants, existsSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { digestOf, type Environment } from "../locate.js";
import { textOf } from "../look.js";
import { recordRoot, rootOfRun } from "../run-root.js";
import { type EarlierStatePaths, hasStore, KINDS, type StatePaths } from "../state-paths.js";
import { tell } from "../tell.js";
import { makeFolder } from "./durable.js";
import { type Leftover, leftoversIn, trackedIn } from "./leftovers.js";
import { moveFolder } from "./move-folder.js";
import { isLocked, moveStore, moveTakenStore, withSqlite } from "./move-store.js";

const WAIT_MS = 120_000;

/** What the first release wrote to hide its store from git. It never hid a plan. */
const STORE_IGNORE = "/.gitignore\n/brunch.db*\n";

/**
 * Moves what Brunch wrote in an earlier place, and gives what has to stay there for now. It never throws: what cannot be
 * moved is whole where it was, and the user is told why. Each step can be cut short, and is taken up by the next call.
 * The store's line in `.git/info/exclude` is left, since another worktree may not have been moved yet.
 */
export function moveState(from: EarlierStatePaths, to: StatePaths, env: Environment): Leftover[] {
  const underWay = path.join(workFolder(to.folder), `from-${digestOf(from.folder)}`);
  if (leftoversIn(from).length === 0 && !existsSync(underWay)) return [];
  let isTracked: ((file: string) => boolean) | undefined;
  const ours = (): Leftover[] => leftoversIn(from).filter(({ file }) => isTracked?.(file) === false);
  try {
    isTracked = trackedIn(from, env);
    const tracked = leftoversIn(from).filter(({ file }) => isTracked?.(file));
    if (tracked.length > 0) tellOfTracked(tracked, to);
    if (ours().length === 0 && !existsSync(underWay)) return [];
    alone(to, () => {
      const leftovers = ours();
      const wasCutShort = existsSync(underWay);
      writeFileSync(underWay, "");
      const moved = leftovers.filter((leftover) => tryToMove(leftover, to));
      const isDone = moved.length === leftovers.length;
      if (moved.length > 0 || (wasCutShort && isDone)) {
        tell(`Moved Brunch's runs, logs and specs from ${from.folder} to ${to.folder}.`);
        if (isDone && !isTracked?.(path.join(from.folder, ".gitignore"))) removeOwnFiles(from);
        removeEmptyFolders(from);
      }
      rmSync(underWay);
    });
  } catch (error) {
    const cause = isLocked(error) ? "another process has been moving it for two minutes" : (error as Error).message;
    tell(`Cannot move Brunch's state from ${from.folder} to ${to.folder}: ${cause}. The next command tries again.`);
  }
  return ours();
}

const workFolder = (state: string): string => path.join(state, "moving");

/** One process moves at a time. The lock is SQLite's, which the system gives up when its holder is killed. */
function alone(to: StatePaths, work: () => void): void {
  makeFolder(workFolder(to.folder));
  withSqlite(path.join(workFolder(to.folder), "lock"), WAIT_MS, (exec) => {
    exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    work();
  });
}

function tryToMove({ kind, file }: Leftover, to: StatePaths): boolean {
  const staging = path.join(workFolder(to.folder), "copy");
  try {
    // What cannot be taken away is not copied either, or there would be two.
    accessSync(path.dirname(file), constants.W_OK);
    if (kind === "remains") rmSync(file, { recursive: true });
    else if (kind === "store") moveStore(file, to.arrivedStores, staging);
    else if (kind === "taken-store") moveTakenStore(file, to.arrivedStores, staging);
    else if (kind === "runs") moveRun(file, path.join(to.runs, path.basename(file)), staging);
    else moveFolder(file, path.join(to[kind], path.basename(file)), staging);
    return true;
  } catch (error) {
    const unseen =
      kind === "taken-store" || (kind === "store" && hasStore(to)) ? " Until then, its specs are not shown." : "";
    tell(`Cannot move ${file} to ${to.folder}: ${(error as Error).message}. The next command tries again.${unseen}`);
    return false;
  }
}

function moveRun(from: string, to: string, staging: string): void {
  recordRoot(from, rootOfRun(from), to);
  moveFolder(from, to, staging);
  recordRoot(to, rootOfRun(to));
}

/** They stay for good, so this is said once for the repository, and not once for each command. */
function tellOfTracked(tracked: readonly Leftover[], to: StatePaths): void {
  const files = tracked.map(({ file }) => file).sort();
  const told = path.join(workFolder(to.folder), `tracked-${digestOf(files.join("\0"))}`);
  if (existsSync(told)) return;
  const more = files.length > 1 ? ` and ${files.length - 1} more` : "";
  tell(
    `Git tracks ${files[0]}${more}. Brunch neither moves nor reads what is tracked. If it is your own, untrack it with \`git rm -r --cached\`.`,
  );
  makeFolder(path.dirname(told));
  writeFileSync(told, "");
}

function removeOwnFiles(from: EarlierStatePaths): void {
  const ignore = path.join(from.folder, ".gitignore");
  if (!from.isInWorkingTree) rmSync(workFolder(from.folder), { recursive: true, force: true });
  else if (textOf(ignore) === STORE_IGNORE && !existsSync(from.store)) rmSync(ignore);
}

function removeEmptyFolders(from: EarlierStatePaths): void {
  for (const folder of [...KINDS.map((kind) => from[kind]), from.arrivedStores, path.dirname(from.runs), from.folder]) {
    try {
      rmdirSync(folder);
    } catch {
      // It is not there, or it holds something else.
    }
  }
}
