import { yamlLines } from "@brunchkit/documents";
import { type Fields, indented, itemLines, printable } from "@brunchkit/documents/internal";
import type { Plan } from "../plan.js";
import { writtenEpic, writtenSlice, writtenSpec } from "./written-form.js";

const HEADER = "A Brunch plan. Edit it freely, then run `brunch check` on it.";

/**
 * A plan as YAML for people to read and edit, which `readPlan` gives back equal. `header` is the text of the opening
 * comment, without its `#` marks; an empty one leaves the comment out.
 */
export function formatPlan(plan: Plan, options: { readonly header?: string } = {}): string {
  const { schema_version, mode, profile, spec, epics, slices } = plan;
  const sections = [
    comment(options.header ?? HEADER),
    yamlLines({ schema_version, mode, profile }),
    yamlLines({ spec: spec && writtenSpec(spec) }),
    units("epics", epics.map(writtenEpic)),
    units("slices", slices.map(writtenSlice)),
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

function comment(text: string): string[] {
  if (text.trim() === "") return [];
  const lines = text.trimEnd().split(/\r\n?|\n/);
  return lines.map((line) => `# ${printable(line, Infinity)}`.trimEnd());
}

const units = (key: string, written: readonly Fields[]): string[] =>
  written.flatMap((unit, index) => [index === 0 ? `${key}:` : "", ...indented(itemLines(unit, { column: 2 }))]);
