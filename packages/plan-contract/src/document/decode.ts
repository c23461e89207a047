import type { Finding } from "../finding.js";
import { count, printable } from "../wording/quote.js";
import { positionsIn } from "./positions.js";
import { refusal } from "./refusals.js";

const SAVE_AS_UTF8 = "Save the file as UTF-8.";
const MEBIBYTE = 1024 * 1024;
const CONTROL = /[^\P{Cc}\t\n\x7f-\x9f]/u;

/** How each encoding spells U+FFFD, the character that a lenient decoder puts in place of bad bytes. */
const REPLACEMENT = { "utf-8": [0xef, 0xbf, 0xbd], "utf-16le": [0xfd, 0xff], "utf-16be": [0xff, 0xfd] };
type Encoding = keyof typeof REPLACEMENT;

/** The text of a file, with no byte-order mark and with LF line ends; or why it is not text that can be read. */
export function decode(input: string | Uint8Array, maxBytes: number): string | Finding {
  if (isLarger(input, maxBytes)) {
    const limit = maxBytes % MEBIBYTE === 0 ? `${maxBytes / MEBIBYTE} MiB` : `${count(maxBytes)} bytes`;
    const hint = "Check that this is the right file, or split it into smaller ones.";
    return after("", refusal("too-large", `The file is larger than the limit of ${limit}.`, hint));
  }
  const decoded = typeof input === "string" ? input : decodeBytes(input);
  if (typeof decoded !== "string") return decoded;

  const text = tidy(decoded);
  const control = CONTROL.exec(text);
  if (!control) return text;
  const hint =
    control[0] === "\0"
      ? `This is binary data, UTF-32, or UTF-16 with no byte-order mark. ${SAVE_AS_UTF8}`
      : "Delete it, or write it as an escape inside double quotes.";
  const message = `The file holds the control character ${printable(control[0])}.`;
  return after(text.slice(0, control.index), refusal("invalid-encoding", message, hint));
}

export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;

function isLarger(input: string | Uint8Array, maxBytes: number): boolean {
  if (input.length > maxBytes) return true;
  // One UTF-16 code unit is at most three bytes of UTF-8.
  return typeof input === "string" && input.length * 3 > maxBytes && utf8Length(input) > maxBytes;
}

function decodeBytes(bytes: Uint8Array): string | Finding {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  // Decoding leniently, then telling a typed U+FFFD from a substituted one, is what gives a bad byte its line.
  let [byte, from] = [0, 0];
  for (let at = text.indexOf("\uFFFD"); at >= 0; at = text.indexOf("\uFFFD", at + 1)) {
    byte += encoding === "utf-8" ? utf8Length(text.slice(from, at)) : 2 * (at - from);
    from = at;
    if (REPLACEMENT[encoding].every((expected, index) => bytes[byte + index] === expected)) continue;
    const message = `The file is not valid ${encoding.toUpperCase()}: byte 0x${bytes[byte]?.toString(16)} cannot be read.`;
    return after(tidy(text.slice(0, at)), refusal("invalid-encoding", message, SAVE_AS_UTF8));
  }
  return text;
}

/** The text of a file that `decode` accepts, with its byte-order mark and its own line ends. */
export const verbatim = (input: string | Uint8Array): string =>
  typeof input === "string" ? input : new TextDecoder(encodingOf(input), { ignoreBOM: true }).decode(input);

function encodingOf([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** The text that offsets count in. */
export const tidy = (text: string): string => text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");

const after = (before: string, finding: Finding): Finding => ({ ...finding, ...positionsIn(before)(before.length) });
