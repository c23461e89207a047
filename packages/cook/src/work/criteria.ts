import type { Plan } from "@brunchkit/plan-contract";
import type { Criterion } from "@brunchkit/plan-contract/internal";
import type { StepInput } from "./step.js";

/** The ids of the criteria for which a unit's tests can be evidence. */
export const criteriaFor = ({ config, brief }: StepInput): string[] => [
  ...brief.criteria,
  ...looseCriteriaOf(config.plan).map(({ id }) => id),
];

/** The criteria that the spec ties to no requirement, and the plan to no slice. Any unit may meet one. */
export function looseCriteriaOf({ spec, slices }: Plan): Criterion[] {
  const claimed = new Set(slices.flatMap(({ derived_from }) => derived_from));
  return (spec?.criteria ?? []).filter(({ id, verifies }) => verifies.length === 0 && !claimed.has(id));
}
