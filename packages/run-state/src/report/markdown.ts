import { oneLine } from "../wording.js";

/** Shows as nothing, and keeps a forge from reading what is on its two sides as one word. */
export const GAP = "\u200b";

const ADDRESS = /((?:[a-z][a-z\d+.-]{0,30}:\/\/|(?<![a-z\d])www\.)[^\s`|\\<>]*[^\s`|\\<>.,;:!?)"'])/i;

/** Text that Markdown shows as it is, on one line: no link, image, tag, mention, issue or table cell comes of it. */
export const plain = (text: string): string => escaped(printable(text));

/** A path or a name as inline code. */
export function code(text: string): string {
  const line = closingNothing(printable(text)) || " ";
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** As `plain`, for what a person or an agent wrote to be read: its inline code stays code. */
export function inline(text: string, asCode: (text: string) => string = code): string {
  const pieces = printable(text).split(/(?<!`)(`{1,3})(?!`)(.{1,500}?)(?<!`)\1(?!`)/);
  return pieces
    .map((piece, index) => (index % 3 === 0 ? escaped(piece) : index % 3 === 2 ? asCode(piece) : ""))
    .reduce((line, piece) => `${line}${line.endsWith("`") && piece.startsWith("`") ? GAP : ""}${piece}`, "");
}

/** As `code`, in a table. */
export const codeInCell = (text: string): string => code(text).replaceAll("|", "\\|");

/** Enough backticks to hold a text. */
export const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** Breaks "closes #1" and its like. GitLab reads those in code too, and so does GitHub once a squash makes it a commit. */
export const closingNothing = (text: string): string =>
  text.replace(
    /\b(?:clos|fix|resolv|implement)(?:e[sd]?|s|ing)?(?=:?\s{1,9}(?:issues? )?(?:[\w./-]{0,200}#\d|GH-\d|https?:\/\/))/gi,
    `$&${GAP}`,
  );

/** One line, with nothing that moves a cursor or reorders what is shown. */
export const printable = (text: string): string => oneLine(text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " "));

/** An address becomes code, which can be read and copied and is no link. A forge finds `#1` even when it is escaped. */
const escaped = (text: string): string =>
  text
    .split(ADDRESS)
    .map((piece, index) =>
      index % 2 === 1
        ? code(piece)
        : piece.replace(/@(?=\w)|(?:[#!&]|GH-)(?=\d)/gi, `$&${GAP}`).replace(/[\\`*_[\]<>|~&#$]/g, "\\$&"),
    )
    .join("");
