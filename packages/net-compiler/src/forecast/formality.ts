import type { StepName } from "../life.js";
import { RUN_UNIT } from "../units.js";

/**
 * The outcome of a step that has nothing to do, given the steps that its unit has been through: there is no change to
 * review or land, or no probe to write. Such a step takes no time, and teaches nothing about one that has work.
 */
export function formality(step: StepName, unit: string, past: ReadonlySet<StepName>): string | undefined {
  if (step === "ground") return unit === RUN_UNIT || past.has("ground") ? "grounded" : undefined;
  if (past.has("write-tests") || past.has("write-code")) return undefined;
  if (step === "triage") return "no-review";
  return step === "land" ? "landed" : undefined;
}
