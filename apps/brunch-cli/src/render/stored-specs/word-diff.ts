import { diffArrays } from "diff";
import { type Colors, safe } from "../text.js";

/** Diffing takes time in the square of this, and no one could read more changes than it allows. */
const MAX_EDITS = 1000;

/** A word or a number stays whole, as do "link's" and "2.5". */
const TOKEN = /[\p{L}\p{M}\p{N}_]+(?:['’.-][\p{L}\p{M}\p{N}_]+)*|\s+|./gu;

type Hunk = string | { removed: string; added: string };

/** One text with `[-what went-]{+what came+}` marked in it. Where little is left of the old words, each text is given whole. */
export function wordDiff(before: string, after: string, colors: Colors): string {
  const old = safe(before);
  const now = safe(after);
  const hunks = hunksOf(old, now);
  const kept = hunks.filter((hunk) => typeof hunk === "string").join("").length;
  if (kept * 3 < Math.min(old.length, now.length)) return `${colors.red(`[-${old}-]`)}\n${colors.green(`{+${now}+}`)}`;
  return hunks
    .map((hunk) =>
      typeof hunk === "string"
        ? hunk
        : `${hunk.removed && colors.red(`[-${hunk.removed}-]`)}${hunk.added && colors.green(`{+${hunk.added}+}`)}`,
    )
    .join("");
}

/** Changes with only a space between them are one, so that a phrase is replaced by a phrase. */
function hunksOf(before: string, after: string): Hunk[] {
  const parts = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MAX_EDITS }) ?? [];
  const hunks: Hunk[] = [];
  for (const [index, { value: tokens, added, removed }] of parts.entries()) {
    const value = tokens.join("");
    const last = hunks.at(-1);
    const open = typeof last === "object" ? last : undefined;
    const bridges = open && value === " " && index < parts.length - 1;
    if (!added && !removed && !bridges) {
      hunks.push(value);
      continue;
    }
    const hunk = open ?? { removed: "", added: "" };
    if (!open) hunks.push(hunk);
    if (!added) hunk.removed += value;
    if (!removed) hunk.added += value;
  }
  return hunks;
}
