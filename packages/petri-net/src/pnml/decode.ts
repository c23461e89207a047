import { decodeText } from "@brunchkit/documents/internal/text";
import { type Findings, quoted } from "./finding.js";

/** The largest PNML file that is read: 64 MiB. */
export const PNML_MAX_BYTES = 64 * 2 ** 20;

const SAVE_AS_UTF8 = "Save the file as UTF-8, and have its XML declaration say so.";

/** A file's text. Unlike other files, XML may declare an encoding, which counts where there is no byte-order mark. */
export function decode(input: string | Uint8Array, findings: Findings): string | undefined {
  if (input.length > PNML_MAX_BYTES) {
    findings.error(1, "file-too-large", "The file is larger than 64 MiB.", "Export it without graphics.");
    return undefined;
  }
  if (typeof input === "string") return input;
  const declared = declaredEncoding(input);
  if (declared !== undefined) return decodeAs(declared, input, findings);
  const text = decodeText(input);
  if (typeof text === "string") return text;
  findings.error(text.line, "bad-encoding", text.message, SAVE_AS_UTF8);
  return undefined;
}

/** The encoding that a file with no byte-order mark declares, unless that is UTF-8. */
function declaredEncoding(bytes: Uint8Array): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 256));
  // XML tells the byte order of UTF-16 from its opening "<".
  if (head.startsWith("<\0")) return "utf-16le";
  if (head.startsWith("\0<")) return "utf-16be";
  const declared = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)/.exec(head)?.[1];
  // .NET declares UTF-16 in text that is then saved as UTF-8. A declaration that is legible here is not UTF-16.
  return declared === undefined || /^utf-?(?:8|16)/i.test(declared) ? undefined : declared;
}

function decodeAs(encoding: string, bytes: Uint8Array, findings: Findings): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const fault = error instanceof RangeError ? "which is not known" : "but holds bytes that are not valid in it";
    findings.error(1, "bad-encoding", `The file declares the encoding ${quoted(encoding)}, ${fault}.`, SAVE_AS_UTF8);
    return undefined;
  }
}
