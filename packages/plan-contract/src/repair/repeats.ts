import { type DocumentPath, fieldsOf, itemsOf, pathName, quote } from "@brunchkit/documents/internal";
import { canonicalJson } from "../fingerprint-plan.js";
import type { Plan } from "../plan.js";
import { normalisePath } from "../repository-path.js";
import { planPathProblem } from "../rules/paths.js";
import { UNIT_LISTS } from "../rules/rule.js";
import { SPEC_LISTS } from "../rules/tracing.js";
import { repeated } from "./references.js";
import { drop, type Fix, replace } from "./repair.js";

const ALL_BENEATH = /^([^*]+)\/\*\*(?:\/\*)?$/;

/** Drops the files and targets that a unit lists twice, under any spelling, and writes `src/**` as the folder. */
export function* pathFixes(plan: Plan, value: unknown): Generator<Fix> {
  for (const [, list] of UNIT_LISTS) {
    for (const [index, unit] of itemsOf(fieldsOf(value)[list]).entries()) {
      yield* targetFixes(itemsOf(fieldsOf(unit).verification), [list, index, "verification"]);
    }
  }
  for (const [index, { writes }] of plan.slices.entries()) yield* writesFixes(writes, ["slices", index, "writes"]);
}

function* writesFixes(writes: readonly string[], list: DocumentPath): Generator<Fix> {
  const seen = new Set<string>();
  for (const [position, written] of writes.entries()) {
    if (planPathProblem(written)) continue;
    const path = [...list, position];
    const stem = ALL_BENEATH.exec(written)?.[1];
    const meant = stem === undefined || planPathProblem(stem) ? written : stem;
    const normal = normalisePath(meant);
    if (seen.has(normal)) yield repeated(written, path);
    else if (meant !== written) {
      const message = `Changed ${pathName(path)} from ${quote(written)} to ${quote(meant)}: a folder covers all beneath it.`;
      yield replace("glob-in-path", path, meant, message);
    }
    seen.add(normal);
  }
}

function* targetFixes(verification: readonly unknown[], list: DocumentPath): Generator<Fix> {
  if (verification.length < 2) return;
  const seen = new Set<string>();
  for (const [position, entry] of verification.entries()) {
    const { target } = fieldsOf(entry);
    if (typeof target !== "string" || planPathProblem(target)) continue;
    const key = canonicalJson({ ...fieldsOf(entry), target: normalisePath(target) });
    if (seen.has(key)) yield repeated(target, [...list, position]);
    seen.add(key);
  }
}

/** Drops a unit or a spec item that is an exact copy of an earlier one. Two that differ are for the author to merge. */
export function* copyFixes(value: unknown): Generator<Fix> {
  const plan = fieldsOf(value);
  for (const list of SPEC_LISTS) yield* copies(itemsOf(fieldsOf(plan.spec)[list]), ["spec", list]);
  for (const [, list] of UNIT_LISTS) yield* copies(itemsOf(plan[list]), [list]);
}

function* copies(items: readonly unknown[], list: DocumentPath): Generator<Fix> {
  if (new Set(items.map((item) => fieldsOf(item).id)).size === items.length) return;
  const seen = new Set<string>();
  for (const [index, item] of items.entries()) {
    const { id } = fieldsOf(item);
    if (typeof id !== "string") continue;
    const content = canonicalJson(item);
    const path = [...list, index];
    if (seen.has(content))
      yield drop("repeated-entry", path, `Removed ${pathName(path)}, an exact copy of ${quote(id)}.`);
    seen.add(content);
  }
}
