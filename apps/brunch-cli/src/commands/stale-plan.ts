import { existsSync } from "node:fs";
import path from "node:path";
import type { Proposal } from "@brunchkit/cook";

/** Warns of slices whose stored spec has changed since they were planned. With no store, none of its code is loaded. */
export async function stalePlanWarnings({ root, plan }: Proposal): Promise<readonly string[]> {
  if (!existsSync(path.join(root, ".brunch/brunch.db"))) return [];
  const { CapabilityError, staleWarnings } = await import("@brunchkit/capabilities");
  return staleWarnings(root, plan).catch((error: unknown) => {
    if (!(error instanceof CapabilityError)) throw error;
    // A plan is whole without its store, so one that cannot be read does not stop the run.
    return [`Cannot tell whether this plan's spec has changed: ${error.message}`];
  });
}
