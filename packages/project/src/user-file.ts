import { closeSync, openSync, readSync } from "node:fs";
import { errorFinding, type FileFinding } from "./cook-error.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** Reads a file or a pipe, stopping just past `maxBytes` so that a huge or endless one is refused at once. */
export function readUserFile(file: string, maxBytes: number): Uint8Array | FileFinding {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const buffer = Buffer.allocUnsafe(maxBytes + 1);
    let size = 0;
    for (let read = 1; read > 0 && size < buffer.length; size += read)
      read = readSync(descriptor, buffer, size, buffer.length - size, null);
    return buffer.subarray(0, size);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    return errorFinding(
      "unreadable-file",
      `Cannot read ${file}: ${CAUSES[code] ?? message}.`,
      "Give the path of a file that you can read.",
    );
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
