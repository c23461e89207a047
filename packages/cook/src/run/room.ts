import { statfsSync, type StatsFs } from "node:fs";
import path from "node:path";
import { JournalError } from "@brunchkit/interpreter";
import * as Effect from "effect/Effect";
import type { Recorder } from "./recorder.js";

/** A write that fails for want of room often frees a little as it gives up, so a disk is full before it reads zero. */
const LEAST = { bytes: 1 << 20, files: 16 };

/** Fails if the disk under one of these folders is full. They need not exist yet. */
export const needRoom = (folders: readonly string[]): Effect.Effect<void, JournalError> =>
  Effect.suspend(() => {
    const file = folders.find(isFull);
    return file === undefined
      ? Effect.void
      : new JournalError({ file, message: `There is no space left on the disk that holds ${file}.` });
  });

/**
 * A recorder that takes no step's end while a disk is full. An edit may have been cut short, or a test have failed, for
 * that reason alone, and neither says so. The run stops instead, and the step is done again at no cost in retries.
 */
export const whileThereIsRoom = (recorder: Recorder, folders: readonly string[]): Recorder => ({
  ...recorder,
  record: (events) =>
    Effect.zipRight(needRoom(events.some(({ type }) => type === "step-ended") ? folders : []), recorder.record(events)),
});

function isFull(folder: string): boolean {
  let disk: StatsFs;
  try {
    disk = statfsSync(folder);
  } catch {
    return path.dirname(folder) !== folder && isFull(path.dirname(folder));
  }
  const free = process.getuid?.() === 0 ? disk.bfree : disk.bavail;
  // A file system that keeps no count of blocks or of files gives zero for the total.
  return (disk.blocks > 0 && free * disk.bsize < LEAST.bytes) || (disk.files > 0 && disk.ffree < LEAST.files);
}
