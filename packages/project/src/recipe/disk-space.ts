import { statfsSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import * as Effect from "effect/Effect";
import { cannotRecord, type CookError } from "../cook-error.js";

/** A write that fails for want of room often frees a little as it gives up, so a disk is full before it reads zero. */
const LEAST = { bytes: 1 << 20, files: 16 };

/** Fails if the disk under one of these folders is full. They need not exist yet. */
export const requireDiskSpace = (folders: readonly string[]): Effect.Effect<void, CookError> =>
  Effect.suspend(() => {
    const full = folders.find(isFull);
    return full === undefined
      ? Effect.void
      : Effect.fail(cannotRecord(`There is no space left on the disk that holds ${full}.`));
  });

function isFull(folder: string): boolean {
  const disk = orNothing(() => statfsSync(folder));
  if (!disk) return path.dirname(folder) !== folder && isFull(path.dirname(folder));
  const free = process.getuid?.() === 0 ? disk.bfree : disk.bavail;
  // A file system that keeps no count of blocks or of files gives zero for the total.
  return (disk.blocks > 0 && free * disk.bsize < LEAST.bytes) || (disk.files > 0 && disk.ffree < LEAST.files);
}
