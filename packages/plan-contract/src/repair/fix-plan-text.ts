import { openPlanFile } from "../text/plan-file.js";
import type { Repair, RepairOptions } from "./repair.js";
import { repairRounds } from "./repair-rounds.js";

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
