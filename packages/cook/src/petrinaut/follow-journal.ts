import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Entry } from "@brunchkit/interpreter";
import { badInput } from "../cook-error.js";
import { JOURNAL_FORMAT, type RunEvent } from "../run/run-event.js";
import { type PlainReplay, plainReplay } from "./plain-replay.js";

const NEWLINE = 0x0a;

/** The journal that was last read, and how far. A scrubber asks many times a second, and a journal only grows. */
let last: { readonly file: string; readonly bytes: number; readonly lines: number; replay: PlainReplay } | undefined;

/** A journal's replay up to its last whole line. Only what is new since the last call is read. */
export function followJournal(file: string): PlainReplay {
  const known = last?.file === file ? last : undefined;
  let { bytes = 0, lines = 0, replay } = known ?? {};
  // A replay that fails half way is not to be built on.
  last = undefined;
  try {
    const news = readFrom(file, bytes);
    for (let start = 0, end; (end = news.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      const entry = JSON.parse(news.toString("utf8", start, end).trim()) as Entry<RunEvent>;
      if (entry.seq !== lines + 1) throw new Error("it is out of order");
      if (replay) replay.take(entry);
      else if (entry.type === "run-started" && entry.format === JOURNAL_FORMAT) replay = plainReplay(entry);
      else break;
      [bytes, lines] = [bytes + end + 1 - start, lines + 1];
    }
    if (!replay) throw new Error(`it is not the start of a run in format ${JOURNAL_FORMAT}`);
  } catch (error) {
    const message = `The journal ${file} cannot be read at line ${lines + 1}: ${(error as Error).message}.`;
    throw badInput("damaged-journal", message, "What the run made is still under refs/brunch/.");
  }
  last = { file, bytes, lines, replay };
  return replay;
}

function readFrom(file: string, offset: number): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    if (size < offset) throw new Error("it has been cut short");
    const buffer = Buffer.allocUnsafe(size - offset);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
  } finally {
    closeSync(descriptor);
  }
}
