import path from "node:path";
import type { JsonObject, ResultTool } from "@brunchkit/agent-host/internal";
import type { Work } from "@brunchkit/run-state/internal";
import type { Amendment } from "@brunchkit/verdict/internal";
import { AMEND, amendmentsIn } from "./results.js";

/** The `amend` tool, as the code writer of a transformation has it. */
export const AMEND_WITH_CODE: ResultTool = {
  ...AMEND,
  description:
    "Declares that you change, move or add tests along with the code, and why. Call it once for each file or folder, from the repository's root.",
};

/** What a transformation's writer has declared, with one more turn's result. A later reason for a path replaces an earlier one. */
export function declaredAfter({ declared = [] }: Work, result: JsonObject | undefined): Amendment[] {
  const fresh = amendmentsIn(result)
    .filter(({ reason }) => reason.trim() !== "")
    .map((each) => ({ ...each, path: path.posix.normalize(each.path).replace(/\/$/, "") }));
  return [...new Map([...declared, ...fresh].map((each) => [each.path, each])).values()];
}
