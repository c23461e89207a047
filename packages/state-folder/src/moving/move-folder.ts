import { existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { isHeld } from "../claims.js";
import { statOf } from "../look.js";
import { tell } from "../tell.js";
import { copyWhole, isSame, makeFolder, renamed } from "./durable.js";
import { COPIED } from "./leftovers.js";

/** Moves a run, or a folder of logs. At every moment, one of the two places has all of it under its own name. */
export function moveFolder(from: string, wanted: string, staging: string): void {
  mustBeIdle(from);
  makeFolder(path.dirname(wanted));
  const to = makeRoom(from, wanted);
  if (!existsSync(to)) {
    if (renamed(from, to)) return;
    copyWhole(from, to, staging);
    mustBeIdle(from);
    if (!isSame(from, to)) throw new Error("it changed while it was being copied");
  }
  renameSync(from, `${from}${COPIED}`);
  rmSync(`${from}${COPIED}`, { recursive: true });
}

function mustBeIdle(folder: string): void {
  if (isHeld(folder)) throw new Error("a process is still running it");
}

/**
 * The place for a folder: one that is free, or that already has the same. Two of one name can differ, as when the
 * first release went on with a run whose move was cut short. The longer journal keeps the name, and both are kept.
 */
function makeRoom(from: string, wanted: string): string {
  const fits = (location: string): boolean => !existsSync(location) || isSame(from, location);
  if (fits(wanted)) return wanted;
  const beside = (number: number): string => `${wanted.replace(/\.\d+$/, "")}.${number}`;
  const isAhead = journalSize(from) > journalSize(wanted) && !isHeld(wanted);
  let number = 2;
  while (isAhead ? existsSync(beside(number)) : !fits(beside(number))) number += 1;
  if (isAhead) renameSync(wanted, beside(number));
  tell(`There were two different folders for ${wanted}. The other is kept as ${beside(number)}.`);
  return isAhead ? wanted : beside(number);
}

const journalSize = (folder: string): number => statOf(path.join(folder, "journal.jsonl"))?.size ?? 0;
