import { encodeLike } from "@brunchkit/documents/internal/text";
import { fixPlanText } from "@brunchkit/plan-contract";
import type { Repair } from "@brunchkit/plan-contract/internal";
import { readSmallFile, saveFile } from "./plans/plan-bytes.js";

export { saveFile };

/**
 * Repairs a plan's mechanical faults in its file, and gives the repairs. A file that cannot be read or parsed has none.
 * This module loads no Effect, so that checking a plan starts quickly. Throws a `CapabilityError` if it cannot write.
 */
export function fixPlanFile(file: string): readonly Repair[] {
  const content = readSmallFile(file);
  const { text, repairs } = content ? fixPlanText(content) : { text: undefined, repairs: [] };
  if (content && text !== undefined) saveFile(file, encodeLike(content, text), { replace: true });
  return repairs;
}

/** The repairs that `fixPlanFile` would make. */
export function repairsFor(file: string): readonly Repair[] {
  const content = readSmallFile(file);
  return content ? fixPlanText(content).repairs : [];
}
