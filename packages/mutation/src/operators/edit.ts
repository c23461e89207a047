import type { Language } from "../languages/language.js";
import type { Mutant } from "../mutant.js";
import type { Syntax } from "../syntax.js";

/** A mutant before it is known to be on a changed line. */
export interface Edit extends Pick<Mutant, "kind" | "change" | "start" | "end" | "replacement"> {
  /** A `spare` one so seldom matters that it is made only for want of any other. */
  readonly rank: NonNullable<Mutant["rank"]> | "spare";
  /** The lines of which one must have changed. */
  readonly at: Pick<Syntax, "line" | "lastLine">;
}

/** Gives the edits of one node, but not of those under it. */
export type Operator = (node: Syntax, language: Language) => readonly Edit[];

/** The part of an edit that puts a text in a node's place. */
export const replacing = (node: Syntax, replacement: string): Pick<Edit, "at" | "start" | "end" | "replacement"> => ({
  at: { line: node.line, lastLine: node.lastLine },
  start: node.start,
  end: node.end,
  replacement,
});

const WIDTH = 60;

/** Code as a person is shown it: on one line, in backticks, and cut short around the given place if it is long. */
export function quote(code: string, around = 0): string {
  const from = code.length > WIDTH ? Math.max(0, around - WIDTH / 2) : 0;
  const letters = Array.from(
    code
      .slice(from, from + WIDTH * 20)
      .replace(/^[\uDC00-\uDFFF]/, "")
      .replace(/\s+/g, " "),
  );
  const shown = `${from > 0 ? "…" : ""}${letters.slice(0, WIDTH).join("").trim()}${letters.length > WIDTH ? "…" : ""}`;
  return shown.includes("`") ? `\`\` ${shown} \`\`` : `\`${shown}\``;
}

/** Says what an expression becomes when one of its parts is replaced. */
export function becomes(whole: Syntax, part: Pick<Syntax, "start" | "end">, replacement: string): string {
  const at = part.start - whole.start;
  const after = whole.text.slice(0, at) + replacement + whole.text.slice(part.end - whole.start);
  return `${quote(whole.text, at)} becomes ${quote(after, at)}`;
}
