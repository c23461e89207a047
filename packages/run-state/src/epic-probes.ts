import { RUN_UNIT } from "@brunchkit/net-compiler/internal";
import type { Epic } from "@brunchkit/plan-contract";
import type { Probe } from "@brunchkit/plan-contract/internal";
import type { Evidence, Failure, ProbeEvidence, WrongProbe } from "./step-result.js";
import type { UnitState } from "./unit-state.js";

/** An epic's probe as it stands: the plan's, or else the last that an agent wrote, which may be for the final check. */
export const probeOf = ({ id, probe }: Epic, units: ReadonlyMap<string, UnitState>): Probe | undefined =>
  probe ??
  units.get(RUN_UNIT)?.evidence.rewritten?.findLast(({ epic }) => epic === id)?.grounded ??
  units.get(id)?.evidence.grounded;

type Probed = Pick<UnitState, "evidence" | "failures">;

/** The failure of its probes, if that is what a unit was last sent back for. A dispute since then changes nothing. */
export function probeFailureOf({ failures }: Probed): Failure | undefined {
  const last = failures.findLast(({ kind }) => kind !== "dispute");
  return last?.kind === "not-reachable" ? last : undefined;
}

/** The probes that a unit was last sent back for, if it was for any. */
export const failedProbes = (unit: Probed): ProbeEvidence[] =>
  probeFailureOf(unit) ? (unit.evidence.probes ?? []).filter(({ reachable }) => !reachable) : [];

/** Those of them that an agent wrote, and so may write again. */
export const rewritableProbes = (unit: Probed): ProbeEvidence[] =>
  probeFailureOf(unit) ? agentsFailing(unit.evidence) : [];

const agentsFailing = ({ probes = [], grounded }: Evidence): ProbeEvidence[] =>
  probes.filter(({ reachable, byAgent = grounded !== undefined }) => !reachable && byAgent);

/** The probes that an arbiter or the user wants written again. */
export function probesToRewrite(unit: Probed & Pick<UnitState, "round">): readonly WrongProbe[] {
  const { answer, from, outcomes } = unit.round;
  const isAsked =
    answer?.kind === "rewrite-tests" && from === "audit" && !outcomes.some(({ step }) => step === "ground");
  if (!isAsked) return unit.evidence.wrongProbes ?? [];
  const reason = `The user asked for a new probe${answer.text ? `: ${answer.text}` : "."}`;
  return agentsFailing(unit.evidence).map(({ epic }) => ({ epic, reason }));
}
