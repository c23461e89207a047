import type { StepName } from "@brunchkit/net-compiler";
import type { UnitState } from "../run/unit-state.js";

const WITH_AGENT: ReadonlySet<string> = new Set<StepName>([
  "write-tests",
  "write-code",
  "arbitrate",
  "ground",
  "review",
]);
const CHECKS: ReadonlySet<string> = new Set<StepName>(["prepare", "red", "green", "gates", "probe"]);

export const callsAgent = (step: string): boolean => WITH_AGENT.has(step);

/**
 * Whether a step is done by a worker. The process that holds the run keeps the audit, the landing and the final check,
 * so nothing is delivered on a worker's word. It keeps what may hold examples too: running them, and a user's fix.
 */
export function goesToWorker({ kind, round }: UnitState, step: string): boolean {
  if (step === "write-tests" && round.answer?.commit !== undefined && round.outcomes.length === 0) return false;
  return callsAgent(step) || (CHECKS.has(step) && kind !== "run");
}
