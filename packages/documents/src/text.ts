import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { utf16fromStringLoose } from "@exodus/bytes/utf16.js";
import { type Finding, refusal } from "./finding.js";
import { type Position, positionAfter } from "./position.js";

/** The text of a file in UTF-8, or in UTF-16 with a byte-order mark, less the mark; or where its first bad byte is. */
export function decodeText(bytes: Uint8Array): string | (Finding & Position) {
  const text = legacyHookDecode(bytes);
  if (!text.includes("\uFFFD")) return text;
  // A bad byte is decoded as U+FFFD, which a file may also hold. Only a real one encodes back to the same bytes.
  const bad = encodeLike(bytes, verbatimText(bytes)).findIndex((byte, index) => byte !== bytes[index]);
  if (bad < 0) return text;
  const encoding = (getBOMEncoding(bytes) ?? "utf-8").toUpperCase();
  const message = `The file is not valid ${encoding}: byte 0x${(bytes[bad] ?? bytes.at(-1))?.toString(16)} cannot be read.`;
  const before = normaliseText(legacyHookDecode(bytes.subarray(0, bad))).replace(/\uFFFD$/, "");
  return { ...refusal("invalid-encoding", message, "Save the file as UTF-8."), ...positionAfter(before) };
}

/** The text of a file that is to be written back, which starts with U+FEFF if the file has a byte-order mark. */
export const verbatimText = (input: string | Uint8Array): string =>
  typeof input === "string" ? input : (getBOMEncoding(input) ? "\uFEFF" : "") + legacyHookDecode(input);

/** A file's new text, in the encoding of its old bytes. To keep a byte-order mark, the text must start with U+FEFF. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original);
  if (encoding === "utf-16le") return utf16fromStringLoose(text, "uint8-le");
  if (encoding === "utf-16be") return utf16fromStringLoose(text, "uint8-be");
  return new TextEncoder().encode(text);
}

/** Text less the mark that it may start with, which the JSON and TAP parsers refuse. */
export const withoutByteOrderMark = (text: string): string => text.replace(/^\uFEFF+/, "");

/** Text with no byte-order mark and with LF line ends. Offsets, lines and columns count in this. */
export const normaliseText = (text: string): string => withoutByteOrderMark(text).replace(/\r\n?/g, "\n");

/** How many bytes a text is in UTF-8. */
export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;
