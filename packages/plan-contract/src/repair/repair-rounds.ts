import { checkShape, expectationOf, type Tree } from "@brunchkit/documents/internal";
import { draftPlan } from "../draft-plan.js";
import { type PatchTree, patchTreeOf } from "../patch.js";
import { planSchemas } from "../plan.js";
import { dependencyFixes } from "./dependencies.js";
import { formFixes } from "./form.js";
import { epicFixes, specReferenceFixes } from "./references.js";
import type { Fix, Repair, RepairOptions } from "./repair.js";
import { copyFixes, pathFixes } from "./repeats.js";
import { seamFixes } from "./seams.js";

/** A value or a file. Both are repaired by the same rounds, so they cannot disagree. */
export interface Repairable<Content> {
  readonly content: Content;
  readonly tree: Tree;
  /** Undefined if the result could not be read back. */
  readonly patch: (patches: PatchTree) => Repairable<Content> | undefined;
}

/**
 * Repairs until nothing is left to repair, since one fix can uncover another: a reference is seen only once its key is
 * spelt right. It ends because no fix makes a fault of its own kind, or of a kind from an earlier round.
 */
export function repairRounds<Content>(
  start: Repairable<Content>,
  options: RepairOptions,
): { content: Content; repairs: Repair[] } {
  const repairs: Repair[] = [];
  for (let current = start; ;) {
    const fixes = nextFixes(current.tree, options);
    const next = fixes.length > 0 ? current.patch(patchTreeOf(fixes.map(({ patch }) => patch))) : undefined;
    if (!next) return { content: current.content, repairs };
    for (const { code, message, patch } of fixes) repairs.push({ code, message, path: patch.path });
    current = next;
  }
}

function nextFixes(tree: Tree, { seamTarget }: RepairOptions): Fix[] {
  const schema = schemaOf(tree);
  if (!schema) return [];
  const ofForm = [...formFixes(tree, expectationOf(schema), [])];
  if (ofForm.length > 0) return ofForm;

  const { value, isFaulty } = checkShape(tree, schema);
  const plan = draftPlan(value);
  const ofEntries = [
    ...specReferenceFixes(plan),
    ...epicFixes(plan, value),
    ...dependencyFixes(plan),
    ...pathFixes(plan, value),
  ];
  if (ofEntries.length > 0) return ofEntries;
  // Removing a unit moves those after it, so it waits until the other repairs have their paths.
  const ofCopies = [...copyFixes(value)];
  if (ofCopies.length > 0 || !seamTarget) return ofCopies;
  return [...seamFixes(plan, isFaulty, seamTarget)];
}

/** Undefined for an unknown version: what is a fault in ours may be right in a later one. */
function schemaOf(tree: Tree): object | undefined {
  if (tree.kind !== "mapping") return undefined;
  const version = tree.entries.get("schema_version")?.value;
  if (version !== undefined && version.kind !== "scalar") return undefined;
  return Object.entries(planSchemas).find(([known]) => known === String(version?.value ?? 1))?.[1];
}
