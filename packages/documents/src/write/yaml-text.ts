/**
 * Which text is quoted: all of it, in the given mark; with "phrases", all but a single plain word, so that the words of
 * a command stand apart; or by default only what YAML would misread.
 */
export type Quoting = '"' | "'" | "phrases" | undefined;

/** Characters that YAML forbids, or that would hide from a reader. A tab and a line feed are judged apart. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff\ufffe\uffff]/u;
const INVISIBLE = new RegExp(`[\\t\\n]|${UNPRINTABLE.source}`, "gu");

/** Words and figures that YAML 1.2, or a tool that still reads 1.1, takes for something other than text. */
const NOT_TEXT = /^(?:true|false|null|y|n|yes|no|on|off|\.inf|\.nan|0x[\da-f_]+|0[ob][\d_]+|[\d.][\d_.:+e-]*)$/i;
const PLAIN_START = /^(?:[\p{L}\p{N}_$(]|--?[a-zA-Z]|\.(?!\.\.)|\/(?![/*]))/u;
const WORD = /^[\w./=@-]+$/;
const ENDS_PLAIN = /[^\S ]|: | #|[: ]$/;

/** Text on one line: bare where that is safe and the text around it is, else in quotes. */
export function scalarText(text: string, inFlow: boolean, quoting?: Quoting): string {
  const printable = !UNPRINTABLE.test(text) && !/[\t\n]/.test(text);
  const bare = printable && PLAIN_START.test(text) && !ENDS_PLAIN.test(text) && !NOT_TEXT.test(text);
  const wantsQuotes = quoting === "phrases" ? !WORD.test(text) : quoting !== undefined;
  if (bare && !wantsQuotes && !(inFlow && /[,[\]{}]/.test(text))) return text;
  if (printable && quoting === "'") return `'${text.replaceAll("'", "''")}'`;
  return escapeInvisible(JSON.stringify(text));
}

/** Escapes what would end a comment, hide text or reorder it. YAML reads each escape back inside double quotes. */
export const escapeInvisible = (text: string): string =>
  text.replace(INVISIBLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/**
 * Text as a block, its header first: folded if its lines are long, else line for line. Undefined for text that a block
 * would not show truly, or that an editor would spoil by trimming line ends.
 */
export function textBlock(text: string, width: number): string[] | undefined {
  const body = text.endsWith("\n") ? text.slice(0, -1) : text;
  if (UNPRINTABLE.test(text) || body === "" || /^\s|\s$|[^\S\n]\n/.test(body)) return undefined;
  const chomping = body === text ? "-" : "";
  const lines = body.split("\n");
  // Folding treats an indented line by other rules.
  if (lines.every((line) => line.length <= width) && lines.length > 1) return [`|${chomping}`, ...lines];
  if (lines.some((line) => /^\s/.test(line))) return [`|${chomping}`, ...lines];
  // In a folded block, each line feed of the text is an empty line.
  const folded = lines.flatMap((line, index) => [...(index > 0 ? [""] : []), ...fold(line, width)]);
  return [`>${chomping}`, ...folded];
}

/** Breaks only at a lone space, which is what a reader of YAML puts back. */
function fold(line: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of line === "" ? [] : line.split(/(?<=\S) (?=\S)/)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + word.length <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
