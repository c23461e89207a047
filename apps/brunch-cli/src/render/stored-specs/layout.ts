import truncate from "cli-truncate";
import { type Colors, labelled, safeLine } from "../text.js";

/** A heading over its lines, or nothing if there are none. */
export const section = (heading: string, lines: readonly string[], colors: Colors): string =>
  lines.length === 0 ? "" : [colors.bold(heading), ...lines].join("\n");

/** Indented lines whose cells line up. The cells are plain, but for the last, which is not padded. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach(({ length }, index) => (widths[index] = Math.max(widths[index] ?? 0, length)));
  const padded = (row: readonly string[]): string[] =>
    row.map((cell, index) => (index === row.length - 1 ? cell : cell.padEnd(widths[index] ?? 0)));
  return rows.map((row) => `  ${padded(row).join("  ")}`.trimEnd());
}

/** The start of a text, on one line. */
export const brief = (text: string, width = 80): string => truncate(safeLine(text.slice(0, 1000)), width);

export const titleOf = ({ title }: { readonly title: string }): string => brief(title, 60) || "Untitled";

/** What to do next, each beside its command. */
export const renderNext = (steps: readonly (readonly [string, string])[], colors: Colors): string =>
  `Next:\n${labelled(steps, colors)}`;
