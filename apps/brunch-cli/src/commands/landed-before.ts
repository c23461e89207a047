import { readOverview, type RunSummary } from "@brunchkit/cook";
import { renderHeld } from "../render/landing.js";

/** Says so if the branch that is checked out already holds a run. */
export async function landedBefore({ runId, status }: RunSummary): Promise<string | undefined> {
  if (status !== "completed") return undefined;
  const { checkout } = await readOverview({ run: runId });
  return checkout?.landed && checkout.branch !== undefined ? renderHeld(checkout.branch, runId) : undefined;
}
