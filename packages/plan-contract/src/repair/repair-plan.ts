import { valueTree } from "@brunchkit/documents/internal";
import { patchValue } from "../patch.js";
import { openPlanFile } from "../text/plan-file.js";
import type { Repair, RepairOptions } from "./repair.js";
import { type Repairable, repairRounds } from "./repair-rounds.js";

/**
 * Puts right the faults that have one right fix, in a value of any shape, and reports each. The value given is left
 * unchanged, and comes back itself if there is nothing to repair. The result may still be invalid: check it.
 */
export function repairPlan(value: unknown, options: RepairOptions = {}): { value: unknown; repairs: Repair[] } {
  const start = repairable(() => value);
  if (!start) return { value, repairs: [] };
  const { content, repairs } = repairRounds(start, options);
  return { value: content, repairs };
}

function repairable(produce: () => unknown): Repairable<unknown> | undefined {
  try {
    const content = produce();
    const { tree, findings } = valueTree(content);
    if (!tree || findings.length > 0) return undefined;
    return { content, tree, patch: (patches) => repairable(() => patchValue(content, patches)) };
  } catch {
    // A getter or a proxy threw. Like all else that JSON cannot hold, it is no plan to repair.
    return undefined;
  }
}

/**
 * Makes the repairs of `repairPlan` in a file's text, and touches nothing else: comments, order, quoting, line ends and
 * a byte-order mark stay. `text` is undefined if there is nothing to repair, or if the file does not parse.
 */
export function fixPlanText(
  input: string | Uint8Array,
  options: RepairOptions = {},
): { text: string | undefined; repairs: Repair[] } {
  const file = openPlanFile(input);
  if (!file) return { text: undefined, repairs: [] };
  const { content, repairs } = repairRounds(file, options);
  return { text: repairs.length > 0 ? content : undefined, repairs };
}
