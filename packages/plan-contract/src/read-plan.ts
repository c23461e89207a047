import { type DocumentPath, type Finding, readSource } from "@brunchkit/documents";
import { checkTree, type PlanOptions } from "./check-plan.js";
import type { Plan } from "./plan.js";

/** A valid plan with its warnings, or everything that is wrong with the file. */
export type PlanResult =
  | {
      readonly ok: true;
      readonly plan: Plan;
      readonly findings: readonly Finding[];
      /** Where a value was written or, if it is absent, where its nearest ancestor was. */
      readonly locate: (path: DocumentPath) => { line: number; column: number };
    }
  | { readonly ok: false; readonly findings: readonly Finding[] };

/** Reads and checks a plan in YAML or JSON. Every finding has its line and column; bad input never throws. */
export function readPlan(input: string | Uint8Array, options: PlanOptions = {}): PlanResult {
  const source = readSource(input);
  if (!source.tree) return { ok: false, findings: source.findings };
  const checked = checkTree(source.tree, source.findings, options);
  const findings = source.withPositions(checked.findings);
  return checked.ok ? { ...checked, findings, locate: source.locate } : { ok: false, findings };
}
