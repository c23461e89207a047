import { stripVTControlCharacters } from "node:util";
import wrapAnsi from "wrap-ansi";
import { type Colors, lines, safe } from "../text.js";

/** The colours and the width that a conversation is drawn with. */
export interface Layout {
  readonly colors: Colors;
  readonly width: number;
}

type Style = (text: string) => string;

/** How a paragraph is set. `lead` is Brunch's own and is not made safe; later lines hang under its end. */
export interface ParagraphStyle {
  readonly lead?: string;
  readonly style?: Style | undefined;
  /** Brunch's own words, after the text. */
  readonly tail?: string;
}

const LEAST_WIDTH = 12;

/** Anyone's text, made safe and wrapped to the width. */
export function paragraph(
  { width }: Layout,
  text: string,
  { lead = "", style = String, tail }: ParagraphStyle = {},
): string {
  const indent = stripVTControlCharacters(lead).length;
  const body = style(safe(text).replaceAll("\t", "  ").trimEnd()) + (tail ? ` ${tail}` : "");
  return body
    .split("\n")
    .flatMap((line) => {
      const own = /^ {0,8}/.exec(line)?.[0] ?? "";
      const room = Math.max(LEAST_WIDTH, width - indent - own.length);
      return wrapAnsi(line, room, { hard: true })
        .split("\n")
        .map((part) => own + part);
    })
    .map((line, index) => ((index === 0 ? lead : " ".repeat(indent)) + line).trimEnd())
    .join("\n");
}

export const aside = (layout: Layout, text: string, lead = ""): string =>
  paragraph(layout, text, { lead: lead && layout.colors.dim(lead), style: layout.colors.dim });

export const warning = (layout: Layout, text: string): string =>
  paragraph(layout, text, { lead: `${layout.colors.yellow("!")} ` });

export const success = (layout: Layout, text: string): string =>
  paragraph(layout, text, { lead: `${layout.colors.green("✓")} ` });

/** What can be typed, each beside what it does. */
export function legend(layout: Layout, rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([typed]) => typed.length));
  return lines(
    ...rows.map(([typed, does]) => paragraph(layout, does, { lead: `  ${layout.colors.cyan(typed.padEnd(width))}  ` })),
  );
}
