import { createHash } from "node:crypto";
import path from "node:path";
import { createTwoFilesPatch } from "diff";

/** Stands for a file's exact bytes, where it may hold no valid plan to take the fingerprint of. */
export const digestOf = (content: Uint8Array): string => createHash("sha256").update(content).digest("hex");

/** What a new text does to a file, as a unified diff. */
export function diffOf(file: string, before: Uint8Array, after: string): string {
  const name = path.basename(file);
  const patch = createTwoFilesPatch(name, name, decoded(before), after, undefined, undefined, { context: 3 });
  return patch.replace(/^=+\n/, "");
}

function decoded(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}
