import { existsSync } from "node:fs";
import path from "node:path";
import type { Proposal } from "@brunchkit/cook";

/** Warns of slices whose stored spec has changed since they were planned. With no store, none of its code is loaded. */
export async function stalePlanWarnings({ root, plan }: Proposal): Promise<readonly string[]> {
  if (!existsSync(path.join(root, ".brunch/brunch.db"))) return [];
  return (await import("@brunchkit/capabilities")).staleWarnings(root, plan);
}
