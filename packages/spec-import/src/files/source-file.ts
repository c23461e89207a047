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
  let [bytes, lines] = [0, 0];
  const sources = [...new Map(files.map((file) => [file.path, file])).values()].map(({ path, content }): SourceFile => {
    const fits = typeof content === "string" && content.length <= SPEC_LIMITS.bytes;
    bytes += fits ? new TextEncoder().encode(content).length : content.length;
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
  const text = tidy(typeof content === "string" ? content : decodeBytes(file, content));
  const zero = text.indexOf("\0");
  if (zero < 0) return text;
  const message = "This is not text: it is binary data, UTF-32, or UTF-16 with no byte-order mark.";
  throw new Refusal(error("invalid-encoding", message, SAVE_AS_UTF8, { file, line: lineAtEnd(text.slice(0, zero)) }));
}

function decodeBytes(file: string, bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding =
    first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lenient = tidy(new TextDecoder(encoding).decode(bytes));
    const line = lineAtEnd(lenient.slice(0, lenient.indexOf("\uFFFD")));
    const message = `The file is not valid ${encoding.toUpperCase()}.`;
    throw new Refusal(error("invalid-encoding", message, SAVE_AS_UTF8, { file, line }));
  }
}

function tidy(text: string): string {
  // Old Windows tools end a file with Ctrl-Z.
  const whole = text.endsWith("\x1a") ? text.slice(0, -1) : text;
  return whole
    .replace(/^\uFEFF+/, "")
    .replace(COLOUR, "")
    .replace(/\r{1,2}\n|\r/g, "\n");
}

function lineAtEnd(text: string): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
