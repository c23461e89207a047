import { existsSync, readFileSync } from "node:fs";

/** What the checks read of a journal's line. They parse it themselves, so as not to rest on the code under test. */
export interface Line {
  readonly type: string;
  readonly transition?: string;
  readonly unit?: string;
  readonly step?: string;
  readonly outcome?: string;
}

/** A journal's text, less a torn last line. */
export function wholeLines(file: string): string {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  return text.slice(0, text.lastIndexOf("\n") + 1);
}

export const parseLines = (text: string): Line[] =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line) as Line);

/** Each unit's steps, as "step outcome". A step that was cut off and begun again is listed once, and any other each time. */
export function stepsByUnit(lines: readonly Line[]): Record<string, string[]> {
  const steps: Record<string, string[]> = {};
  for (const { type, unit = "", step = "", outcome } of lines) {
    if (type !== "step-started" && type !== "step-ended") continue;
    const own = (steps[unit] ??= []);
    if (own.at(-1) === step) own.pop();
    own.push(type === "step-ended" ? `${step} ${outcome}` : step);
  }
  return steps;
}
