import type { LandResult } from "@brunchkit/cook";
import { safeLine } from "./text.js";

export function renderLanding({ runId, onto, commit, how }: LandResult & { ok: true }): string {
  if (how === "already") return renderHeld(onto, runId);
  return `Landed on ${safeLine(onto)}, which is now at ${commit.slice(0, 8)}${how === "verified" ? " and was verified again" : ""}.`;
}

export const renderHeld = (onto: string, runId: string): string => `${safeLine(onto)} already holds the run ${runId}.`;
