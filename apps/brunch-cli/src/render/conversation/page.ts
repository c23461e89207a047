import { stripVTControlCharacters } from "node:util";
import wrapAnsi from "wrap-ansi";
import { type Colors, safe } from "../text.js";

/** What a conversation is drawn on. */
export interface Page {
  readonly colors: Colors;
  readonly width: number;
}

type Style = (text: string) => string;

/** How a paragraph is set. `lead` is Brunch's own and is not made safe; later lines hang under its end. */
export interface Setting {
  readonly lead?: string;
  readonly style?: Style | undefined;
  /** Brunch's own words, after the text. */
  readonly tail?: string;
}

const LEAST_WIDTH = 12;

/** Anyone's text, made safe and wrapped to the page. */
export function paragraph({ width }: Page, text: string, { lead = "", style = String, tail }: Setting = {}): string {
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

export const aside = (page: Page, text: string, lead = ""): string =>
  paragraph(page, text, { lead: lead && page.colors.dim(lead), style: page.colors.dim });

export const warning = (page: Page, text: string): string =>
  paragraph(page, text, { lead: `${page.colors.yellow("!")} ` });

export const success = (page: Page, text: string): string =>
  paragraph(page, text, { lead: `${page.colors.green("✓")} ` });

type Part = string | false | undefined;

export const lines = (...parts: Part[]): string => parts.filter(Boolean).join("\n");
export const blocks = (...parts: Part[]): string => parts.filter(Boolean).join("\n\n");

/** What can be typed, each beside what it does. */
export function legend(page: Page, rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([typed]) => typed.length));
  return lines(
    ...rows.map(([typed, does]) => paragraph(page, does, { lead: `  ${page.colors.cyan(typed.padEnd(width))}  ` })),
  );
}
