import { type Findings, quoted } from "./finding.js";

/** The largest PNML file that is read: 64 MiB. */
export const PNML_MAX_BYTES = 64 * 2 ** 20;

const SAVE_AS_UTF8 = "Save the file as UTF-8, and have its XML declaration say so.";

/** A file's text, in the encoding that its first bytes show, else the one that it declares, else UTF-8. */
export function decode(input: string | Uint8Array, findings: Findings): string | undefined {
  if (input.length > PNML_MAX_BYTES) {
    findings.error(1, "file-too-large", "The file is larger than 64 MiB.", "Export it without graphics.");
    return undefined;
  }
  if (typeof input === "string") return input;
  const encoding = encodingOf(input);
  let lenient: string;
  try {
    lenient = new TextDecoder(encoding).decode(input);
  } catch {
    findings.error(1, "bad-encoding", `The encoding ${quoted(encoding)} is not known.`, SAVE_AS_UTF8);
    return undefined;
  }
  try {
    return lenient.includes("\ufffd") ? new TextDecoder(encoding, { fatal: true }).decode(input) : lenient;
  } catch {
    const line = lineBreaks(lenient.slice(0, lenient.indexOf("\ufffd"))) + 1;
    findings.error(line, "bad-encoding", `The file is not valid ${encoding}.`, SAVE_AS_UTF8);
    return undefined;
  }
}

export function lineBreaks(text: string): number {
  let count = 0;
  for (const pattern = /\r\n?|\n/g; pattern.test(text);) count++;
  return count;
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  const head = String.fromCharCode(...bytes.subarray(0, 256));
  const declared = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)/.exec(head)?.[1];
  // .NET declares UTF-16 in text that is then saved as UTF-8. A declaration that is legible here is not UTF-16.
  return declared === undefined || /^utf-?16/i.test(declared) ? "utf-8" : declared;
}
