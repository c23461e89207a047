import { plainValue, readSource, type Tree } from "@brunchkit/documents/internal";
import { normaliseText, verbatimText } from "@brunchkit/documents/internal/text";
import { canonicalJson } from "../fingerprint-plan.js";
import { type PatchTree, patchValue } from "../patch.js";
import type { Repairable } from "../repair/repair-rounds.js";
import { styleOf } from "./file-style.js";
import { spliceInto } from "./splice.js";
import { treeSplices } from "./tree-splices.js";

/**
 * A file that parses, with its text as it was given. A patch gives undefined if the changed text would not read as the
 * changed value, so that no odd layout can corrupt a plan.
 */
type PlanFile = Repairable<string>;

/** Undefined if the reader has anything against the file: with a key set twice, say, it has no one meaning to keep. */
export function openPlanFile(input: string | Uint8Array): PlanFile | undefined {
  const { tree, findings } = readSource(input);
  return tree && findings.length === 0 ? planFile(verbatimText(input), tree) : undefined;
}

export function planFile(content: string, tree: Tree): PlanFile {
  function patch(patches: PatchTree): PlanFile | undefined {
    const meant = canonicalJson(patchValue(plainValue(tree), patches));
    // A block of text takes in any comment that is indented beneath it, which text on one line cannot.
    for (const unfolded of [false, true]) {
      const changed = openPlanFile(rewrite(content, tree, patches, unfolded));
      if (changed && canonicalJson(plainValue(changed.tree)) === meant) return changed;
    }
    return undefined;
  }
  return { content, tree, patch };
}

function rewrite(content: string, tree: Tree, patches: PatchTree, unfolded: boolean): string {
  // Splices work in whole lines, so a last line with no end is lent one.
  const isOpenEnded = !/[\r\n]$/.test(content);
  const whole = isOpenEnded ? `${content}\n` : content;
  const text = normaliseText(whole);
  const changed = spliceInto(whole, [...treeSplices(styleOf(text, isJson(text), unfolded), tree, patches)]);
  return isOpenEnded ? changed.replace(/(?:\r\n?|\n)$/, "") : changed;
}

/** JSON with a comment or a trailing comma is only YAML, but its author still means it to look like JSON. */
const isJson = (text: string): boolean => /^\s*\{\s*"/.test(text);
