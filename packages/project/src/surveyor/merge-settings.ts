import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@brunchkit/agent-host";
import * as Either from "effect/Either";
import { isMap, isNode, isScalar, parseDocument } from "yaml";
import { yamlLines } from "../init/yaml-text.js";
import { mergeWritten } from "../settings/merge-written.js";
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
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  const textOf = (all: readonly string[]): string => [...all, ""].join(text.includes("\r\n") ? "\r\n" : "\n");
  const edited = textOf(editedInPlace(lines, changed));
  if (isDeepStrictEqual(Either.getOrUndefined(writtenIn(edited)), whole)) return { text: edited, changed };
  // JSON, an indented mapping or an anchor cannot be edited a key at a time.
  return { text: textOf([...lines.map(asComment), ...yamlLines(whole)]), changed };
}

const asComment = (line: string): string => `# ${line}`.trimEnd();

function editedInPlace(given: readonly string[], changed: JsonObject): string[] {
  const lines = [...given];
  const text = lines.join("\n");
  const lineAt = (offset: number): number => text.slice(0, offset).trimEnd().split("\n").length - 1;
  const { contents } = parseDocument(text);
  const left = new Map(Object.entries(changed));
  // From the end, so that the lines which are still to be edited do not move.
  for (const { key, value } of isMap(contents) ? contents.items.toReversed() : []) {
    if (!isScalar(key) || !left.has(String(key.value))) continue;
    const name = String(key.value);
    const first = lineAt(key.range[1]);
    const old = lines.slice(first, lineAt((isNode(value) ? value : key).range[1]) + 1);
    lines.splice(first, old.length, ...old.map(asComment), ...yamlLines({ [name]: left.get(name) }));
    left.delete(name);
  }
  if (left.size === 0) return lines;
  const heading = "## Proposed by the surveyor, and proved in a clean checkout.";
  return [...lines, ...(lines.length > 0 ? [""] : []), heading, ...yamlLines(Object.fromEntries(left))];
}
