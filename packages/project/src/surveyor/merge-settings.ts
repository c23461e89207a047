import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@brunchkit/agent-host/internal";
import { parseYaml } from "@brunchkit/documents/internal";
import { normaliseText } from "@brunchkit/documents/internal/text";
import * as Either from "effect/Either";
import { mergeWritten } from "../settings/merge-written.js";
import { settingsLines } from "../settings/write-settings.js";
import { writtenIn } from "./recipe.js";

/** A `brunch.yaml` with a recipe in it, and the keys that this changed, with their new values. */
export interface Merged {
  readonly text: string;
  readonly changed: JsonObject;
}

/**
 * Puts a recipe into the text of a `brunch.yaml` that sets `written`. No line is lost: those of a key that changes
 * stay above it as comments, and all others stay as they are.
 */
export function mergeSettings(text: string, written: JsonObject, recipe: JsonObject): Merged {
  const whole = mergeWritten(written, recipe);
  const changed = Object.fromEntries(
    Object.entries(whole).filter(([key, value]) => !isDeepStrictEqual(value, written[key])),
  );
  if (Object.keys(changed).length === 0) return { text, changed };
  const lines = normaliseText(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  const textOf = (all: readonly string[]): string => [...all, ""].join(text.includes("\r\n") ? "\r\n" : "\n");
  const edited = textOf(editedInPlace(lines, changed));
  if (isDeepStrictEqual(Either.getOrUndefined(writtenIn(edited)), whole)) return { text: edited, changed };
  // JSON, an indented mapping or an anchor cannot be edited a key at a time.
  return { text: textOf([...lines.map(asComment), ...settingsLines(whole)]), changed };
}

const asComment = (line: string): string => `# ${line}`.trimEnd();

function editedInPlace(given: readonly string[], changed: JsonObject): string[] {
  const lines = [...given];
  const text = lines.join("\n");
  const lineAt = (offset: number): number => text.slice(0, offset).trimEnd().split("\n").length - 1;
  const { tree } = parseYaml(text);
  const left = new Map(Object.entries(changed));
  // From the end, so that the lines which are still to be edited do not move.
  for (const [name, entry] of tree?.kind === "mapping" ? [...tree.entries].toReversed() : []) {
    if (!left.has(name)) continue;
    const keyEnd = entry.keyEnd ?? entry.keyOffset;
    const first = lineAt(keyEnd);
    const old = lines.slice(first, lineAt(entry.value.end ?? keyEnd) + 1);
    lines.splice(first, old.length, ...old.map(asComment), ...settingsLines({ [name]: left.get(name) }));
    left.delete(name);
  }
  if (left.size === 0) return lines;
  const heading = "## Proposed by the surveyor, and proved in a clean checkout.";
  return [...lines, ...(lines.length > 0 ? [""] : []), heading, ...settingsLines(Object.fromEntries(left))];
}
