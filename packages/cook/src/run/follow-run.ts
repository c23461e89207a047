import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import path from "node:path";
import type { Entry } from "@brunchkit/interpreter";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { badInput, type CookError } from "../cook-error.js";
import { emptyHistory, type History, remember } from "../detail/spans.js";
import type { Whereabouts } from "../preflight/whereabouts.js";
import { findRun, foldRun, type RunQuery } from "./load-run.js";
import { JOURNAL_FORMAT, type RunEvent } from "./run-event.js";
import { apply, initialState, type RunState } from "./run-state.js";

/** A run as far as its journal goes. It is shared, and the next reading moves it on in place, so take what is needed at once. */
export interface Followed {
  readonly state: RunState;
  readonly history: History;
}

interface Bookmark extends Followed {
  readonly lines: number;
  /** Where the last whole line ends, and the bytes just before, which show that the file has only grown. */
  readonly offset: number;
  readonly tail: Buffer;
  readonly file: { readonly ino: number; readonly size: number; readonly mtimeMs: number };
}

const [MAX_RUNS, TAIL_BYTES, NEWLINE] = [64, 256, 0x0a];
const bookmarks = new Map<string, Bookmark>();

/** As `foldRun`, for readers that ask again and again: only the lines that are new since the last time are folded. */
export const followRun = (folder: string): Effect.Effect<Followed, CookError, FileSystem> =>
  Effect.try(() => catchUp(path.join(folder, "journal.jsonl"))).pipe(
    // The whole fold says what is wrong with a journal.
    Effect.catchAll(({ error }) =>
      Effect.zipRight(
        foldRun(folder),
        Effect.fail(badInput("unreadable-file", `Cannot read the run in ${folder}: ${String(error)}`, "Try again.")),
      ),
    ),
  );

/** As `loadRun`, by `followRun`. */
export const findFollowed = (
  query: RunQuery,
): Effect.Effect<Followed & { folder: string; whereabouts: Whereabouts }, CookError, FileSystem> =>
  Effect.flatMap(findRun(query), (found) =>
    Effect.map(followRun(found.folder), ({ state, history }) => ({ ...found, state, history })),
  );

/** It is synchronous, so that two readers never fold the same line. */
function catchUp(name: string): Followed {
  const kept = bookmarks.get(name);
  bookmarks.delete(name);
  const handle = openSync(name, "r");
  try {
    const file = fstatSync(handle);
    const read = (from: number, to: number): Buffer => {
      const bytes = Buffer.alloc(to - from);
      return bytes.subarray(0, readSync(handle, bytes, 0, bytes.length, from));
    };
    const holds =
      kept?.file.ino === file.ino &&
      (file.size > kept.file.size || (file.size === kept.file.size && file.mtimeMs === kept.file.mtimeMs)) &&
      read(kept.offset - kept.tail.length, kept.offset).equals(kept.tail);
    const from = holds ? kept : undefined;
    const fresh = read(from?.offset ?? 0, file.size);
    const whole = fresh.lastIndexOf(NEWLINE) + 1;
    const offset = (from?.offset ?? 0) + whole;
    const folded = foldLines(from, fresh.toString("utf8", 0, whole).split("\n").slice(0, -1));
    bookmarks.set(name, { ...folded, offset, tail: read(Math.max(0, offset - TAIL_BYTES), offset), file });
    for (const oldest of [...bookmarks.keys()].slice(0, -MAX_RUNS)) bookmarks.delete(oldest);
    return folded;
  } finally {
    closeSync(handle);
  }
}

function foldLines(from: Bookmark | undefined, texts: readonly string[]): Followed & { lines: number } {
  let [run, lines]: [Followed | undefined, number] = [from, from?.lines ?? 0];
  for (const text of texts) {
    const entry = JSON.parse(text.trim()) as Entry<RunEvent>;
    lines += 1;
    if (entry.seq !== lines || typeof entry.type !== "string") throw new Error(`line ${lines} is damaged`);
    if (run) {
      apply(run.state, entry);
      remember(run.history, entry);
    } else if (entry.type === "run-started" && entry.format === JOURNAL_FORMAT)
      run = { state: initialState(entry), history: emptyHistory(entry.at) };
    else break;
  }
  if (!run) throw new Error("it does not begin with the start of a run");
  return { state: run.state, history: run.history, lines };
}
