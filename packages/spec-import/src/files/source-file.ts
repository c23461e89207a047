import { decodeText, normaliseText, utf8Length } from "@brunchkit/documents/internal/text";
import { error, Refusal, tooDeep, tooLarge } from "../finding.js";
import { MAX_LINES, SPEC_LIMITS } from "../limits.js";

/** A file as the caller read it. `path` is how items and findings will name it. */
export interface SpecFile {
  readonly path: string;
  readonly content: Uint8Array | string;
}

/** A file that is decoded on first use, so that a stray file in another encoding does not spoil its folder. */
export interface SourceFile {
  readonly path: string;
  /** With `/` separators and a closing `/`; empty at the top. */
  readonly folder: string;
  /** In lower case. */
  readonly name: string;
  /** With no byte-order mark, and with LF line ends. */
  readonly text: () => string;
}

/** Text that an agent printed and a shell saved has a terminal's colours in it, which would hide a heading. */
const COLOUR = new RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]{0,32}m`, "g");
const SAVE_AS_UTF8 = "Save the file as UTF-8 text.";

/** Checks the limits, and sorts by path so that codes do not depend on the order in which a folder was listed. */
export function sourceFiles(files: readonly SpecFile[]): SourceFile[] {
  if (files.length > SPEC_LIMITS.files) throw tooLarge(`There are more than ${SPEC_LIMITS.files} files.`);
  let bytes = 0;
  let lines = 0;
  const sources = [...new Map(files.map((file) => [file.path, file])).values()].map(({ path, content }): SourceFile => {
    const fits = typeof content === "string" && content.length <= SPEC_LIMITS.bytes;
    bytes += fits ? utf8Length(content) : content.length;
    if (bytes > SPEC_LIMITS.bytes) throw tooLarge("The spec is larger than the limit of 8 MiB.", { file: path });
    const steps = stepsOf(path);
    if (steps.length > SPEC_LIMITS.depth + 1) throw tooDeep({ file: path });
    let decoded: string | undefined;
    const text = (): string => {
      if (decoded !== undefined) return decoded;
      decoded = decode(path, content);
      lines += lineAtEnd(decoded);
      if (lines > MAX_LINES) throw tooLarge(`The spec has more than ${MAX_LINES} lines.`, { file: path });
      return decoded;
    };
    const name = steps.pop()?.toLowerCase() ?? "";
    return { path, folder: steps.map((step) => `${step}/`).join(""), name, text };
  });
  return sources.sort((a, b) => (a.folder + a.name < b.folder + b.name ? -1 : 1));
}

export const stepsOf = (path: string): string[] => path.split(/[\\/]/).filter((step) => step !== "" && step !== ".");

function decode(file: string, content: Uint8Array | string): string {
  const decoded = typeof content === "string" ? content : decodeText(content);
  if (typeof decoded !== "string") {
    throw new Refusal(error(decoded.code, decoded.message, SAVE_AS_UTF8, { file, line: decoded.line }));
  }
  const text = tidy(decoded);
  const zero = text.indexOf("\0");
  if (zero < 0) return text;
  const message = "This is not text: it is binary data, UTF-32, or UTF-16 with no byte-order mark.";
  throw new Refusal(error("invalid-encoding", message, SAVE_AS_UTF8, { file, line: lineAtEnd(text.slice(0, zero)) }));
}

function tidy(text: string): string {
  // Old Windows tools end a file with Ctrl-Z.
  const whole = text.endsWith("\x1a") ? text.slice(0, -1) : text;
  // A CRLF file that is converted again ends its lines in CR CR LF.
  return normaliseText(whole.replace(COLOUR, "").replaceAll("\r\r\n", "\n"));
}

function lineAtEnd(text: string): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
