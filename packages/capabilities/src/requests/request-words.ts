import { stripVTControlCharacters } from "node:util";
import { decodeText, normaliseText } from "@brunchkit/documents/internal/text";
import { badInput, CapabilityError } from "../capability-error.js";

/** The longest request. Anything longer is a spec. */
export const MAX_REQUEST_BYTES = 64 << 10;

/** A request's words as agents are to get them. Refuses none at all, too many, and what is not text. */
export function requestWords(given: string): string {
  if (Buffer.byteLength(given) > MAX_REQUEST_BYTES) throw tooLong();
  const words = normaliseText(given).trim();
  if (words.includes("\0")) throw badInput("not-text", "The request is not text.", "Give it in words, as UTF-8.");
  if (words === "")
    throw badInput(
      "empty-request",
      "The request is empty.",
      'Say what to change, as in "Fix the crash on an empty list".',
    );
  return words;
}

/** A request that was piped in. It may be what a test runner printed, in colour. */
export function requestFromBytes(bytes: Uint8Array): string {
  if (bytes.length > MAX_REQUEST_BYTES) throw tooLong();
  const text = decodeText(bytes);
  if (typeof text === "string") return stripVTControlCharacters(text);
  throw new CapabilityError("input", [text]);
}

const tooLong = (): CapabilityError =>
  badInput(
    "too-large",
    `The request is over ${MAX_REQUEST_BYTES >> 10} KiB.`,
    "Shorten it, or save it as a file and run `brunch serve FILE`.",
  );
