import { closeSync, fstatSync, openSync, readSync, type Stats } from "node:fs";
import path from "node:path";
import type { Entry } from "@brunchkit/petri-net/internal";
import { badInput, CookError, type Locations } from "@brunchkit/project/internal";
import { JOURNAL_FORMAT } from "@brunchkit/run-state";
import { apply, initialState, type RunEvent, type RunStarted, type RunState } from "@brunchkit/run-state/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { findRun, type RunQuery } from "./find-run.js";

/** What is made of a journal, one line at a time. */
interface Fold {
  readonly take: (entry: Entry<RunEvent>) => void;
}

/** A fold, and how far into its file it has come. */
interface Bookmark<Made> {
  readonly made: Made;
  readonly lines: number;
  /** Where the last whole line ends, and the bytes just before, which show that the file has only grown. */
  readonly offset: number;
  readonly tail: Buffer;
  readonly stats: Stats;
}

type Begin<Made> = (started: Entry<RunStarted>) => Made;

const TAIL_BYTES = 256;
const NEWLINE = 0x0a;

/** Folds a run's journal, which may still be growing. The state is the caller's own, to carry on from. */
export const foldRun = (folder: string): Effect.Effect<RunState, CookError> =>
  readingJournal(folder, (file) => catchUp(file, undefined, beginState).made.state);

/** Finds a run and folds its journal. */
export const loadRun = (
  query: RunQuery,
): Effect.Effect<{ state: RunState; folder: string; locations: Locations }, CookError, FileSystem> =>
  Effect.flatMap(findRun(query), (found) => Effect.map(foldRun(found.folder), (state) => ({ ...found, state })));

function beginState(started: Entry<RunStarted>): Fold & { state: RunState } {
  const state = initialState(started);
  return { state, take: (entry) => apply(state, entry) };
}

/**
 * For readers that ask again and again: only the lines that are new since the last time are folded, for up to `maxRuns`
 * runs. What it gives is shared, and the next reading moves it on in place, so take what is needed at once.
 */
export function journalFollower<Made extends Fold>(
  begin: Begin<Made>,
  maxRuns: number,
): (folder: string) => Effect.Effect<Made, CookError> {
  const bookmarks = new Map<string, Bookmark<Made>>();
  return (folder) =>
    readingJournal(folder, (file) => {
      const kept = bookmarks.get(file);
      // A fold that fails half way is not to be built on.
      bookmarks.delete(file);
      const bookmark = catchUp(file, kept, begin);
      bookmarks.set(file, bookmark);
      for (const oldest of [...bookmarks.keys()].slice(0, -maxRuns)) bookmarks.delete(oldest);
      return bookmark.made;
    });
}

const damaged = (message: string): CookError =>
  badInput("damaged-journal", message, "What the run made is still under refs/brunch/.");

function readingJournal<A>(folder: string, read: (file: string) => A): Effect.Effect<A, CookError> {
  const file = path.join(folder, "journal.jsonl");
  return Effect.try({
    try: () => read(file),
    catch: (error) =>
      error instanceof CookError ? error : damaged(`Cannot read the journal ${file}: ${(error as Error).message}`),
  });
}

/** It is synchronous, so that two readers never fold the same line. A torn last line is left for the next reading. */
function catchUp<Made extends Fold>(
  file: string,
  kept: Bookmark<Made> | undefined,
  begin: Begin<Made>,
): Bookmark<Made> {
  const handle = openSync(file, "r");
  try {
    const stats = fstatSync(handle);
    const read = (from: number, to: number): Buffer => {
      const bytes = Buffer.alloc(to - from);
      return bytes.subarray(0, readSync(handle, bytes, 0, bytes.length, from));
    };
    const hasOnlyGrown =
      kept?.stats.ino === stats.ino &&
      (stats.size > kept.stats.size || (stats.size === kept.stats.size && stats.mtimeMs === kept.stats.mtimeMs)) &&
      read(kept.offset - kept.tail.length, kept.offset).equals(kept.tail);
    const from = hasOnlyGrown ? kept : undefined;

    const fresh = read(from?.offset ?? 0, stats.size);
    let made = from?.made;
    let lines = from?.lines ?? 0;
    let start = 0;
    for (let end = fresh.indexOf(NEWLINE); end >= 0; end = fresh.indexOf(NEWLINE, start)) {
      lines += 1;
      made = foldLine(made, fresh.toString("utf8", start, end), { file, line: lines, begin });
      start = end + 1;
    }
    if (!made) throw notARun(file);
    const offset = (from?.offset ?? 0) + start;
    return { made, lines, offset, tail: read(Math.max(0, offset - TAIL_BYTES), offset), stats };
  } finally {
    closeSync(handle);
  }
}

const notARun = (file: string): CookError => damaged(`The journal ${file} does not begin with the start of a run.`);

function foldLine<Made extends Fold>(
  made: Made | undefined,
  text: string,
  { file, line, begin }: { file: string; line: number; begin: Begin<Made> },
): Made {
  try {
    const entry = JSON.parse(text.trim()) as Entry<RunEvent>;
    if (entry.seq !== line || typeof entry.type !== "string") throw new RangeError("The line is out of order.");
    if (made) {
      made.take(entry);
      return made;
    }
    if (entry.type !== "run-started") throw notARun(file);
    if (entry.format === JOURNAL_FORMAT) return begin(entry);
    const message = `The journal ${file} has format ${entry.format}, and this version of Brunch reads format ${JOURNAL_FORMAT}.`;
    throw badInput("newer-journal", message, "Upgrade Brunch.");
  } catch (error) {
    throw error instanceof CookError ? error : damaged(`The journal ${file} is damaged at line ${line}.`);
  }
}
