import type { Proposal } from "@brunchkit/cook";
import { hasStore, openState } from "@brunchkit/state-folder";

/** Warns of slices whose stored spec has changed since they were planned. With no store, none of its code is loaded. */
export async function stalePlanWarnings({ root, plan }: Proposal): Promise<readonly string[]> {
  if (!hasStore(openState(root))) return [];
  return (await import("@brunchkit/capabilities")).staleWarnings(root, plan);
}
