import { valueTree } from "@brunchkit/documents";
import { changeValue } from "../change/change-value.js";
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
    return { content, tree, change: (batch) => repairable(() => changeValue(content, batch)) };
  } catch {
    // A getter or a proxy threw. Like all else that JSON cannot hold, it is no plan to repair.
    return undefined;
  }
}
