import { fieldsOf, type Finding, itemsOf } from "@brunchkit/documents/internal";
import { canonicalJson } from "../fingerprint-plan.js";
import type { Plan } from "../plan.js";
import type { EditFinding } from "./plan-edit.js";

/** A plan after some of the edits, with its findings. */
export interface Stage {
  readonly draft: Plan;
  readonly findings: readonly Finding[];
}

/** How many units may be checked, in all, in the search for the edits at fault. */
const BUDGET = 1_000_000;

/**
 * Gives each error of the last stage the edit that brought it in, found by bisection. No rule needs to know of edits,
 * and a fault far from its cause, such as a dependency on a removed slice, is still traced.
 */
export function blame(last: Stage, editCount: number, stageAfter: (count: number) => Stage): EditFinding[] {
  const faults = new Map<number, ReadonlySet<string>>();
  let spent = 0;
  const faultsAfter = (count: number): ReadonlySet<string> | undefined => {
    if (!faults.has(count) && spent < BUDGET) {
      const { draft, findings } = stageAfter(count);
      spent += draft.slices.length + draft.epics.length + count;
      faults.set(count, new Set(findings.map((finding) => identity(finding, draft))));
    }
    return faults.get(count);
  };

  return last.findings.map((finding) => {
    if (finding.severity !== "error") return finding;
    const fault = identity(finding, last.draft);
    if (faultsAfter(0)?.has(fault)) return finding;
    let without = 0;
    let within = editCount;
    while (within - without > 1) {
      const middle = (without + within) >>> 1;
      const found = faultsAfter(middle)?.has(fault);
      if (found === undefined) return finding;
      if (found) within = middle;
      else without = middle;
    }
    return { ...finding, edit: within - 1 };
  });
}

/** A finding's code and path, with each index replaced by what stands there, since edits move things along. */
function identity({ code, path = [] }: Finding, draft: Plan): string {
  let node: unknown = draft;
  const steps = path.map((step) => {
    node = typeof step === "number" ? itemsOf(node)[step] : fieldsOf(node)[step];
    return typeof step === "number" ? (fieldsOf(node).id ?? node ?? null) : step;
  });
  return canonicalJson([code, steps, typeof node === "string" ? node : null]);
}
