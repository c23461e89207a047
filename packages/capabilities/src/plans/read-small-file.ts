import { readFileSync, statSync } from "node:fs";
import { PLAN_LIMITS } from "@brunchkit/plan-contract";

/** The bytes of a file that is small enough to be a plan. What is wrong with any other is for the check that follows to say. */
export function readSmallFile(file: string): Uint8Array | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= PLAN_LIMITS.bytes ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}
