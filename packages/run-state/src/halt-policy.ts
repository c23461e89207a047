import { haltAfter } from "./halts.js";
import type { RunState } from "./run-state.js";
import type { Failure, Halt } from "./step-result.js";
import type { RunPolicy } from "./terms.js";
import type { UnitState } from "./unit-state.js";

// The rules that stop or reopen a unit and cannot be tokens of the net, since each depends on more than how often a
// step has ended. How often a unit may go back to a writer is not here: that is a budget, in the net compiler.

/** How many times, within one step, a task is given to an agent that does nothing or gives no usable result. */
export const MAX_AGENT_CALLS = 3;

/** How many times one step is sent to workers that lose it. A step that kills its worker must not go round for ever. */
export const MAX_LOST_ORDERS = 5;

/** How many times the planner looks at a run's halts, and at how many of them at once. */
const MAX_REPLANS = 3;
const MAX_HALTS_TO_REPLAN = 10;

/** The same failure twice running halts the unit, whatever budget is left. It must be on the same tree, unless it is a review's. */
export const haltIfStalled = ({ round }: Pick<UnitState, "round">, failure: Failure | undefined): Halt | undefined =>
  failure !== undefined && failure.signature === round.failures.at(-1)?.signature
    ? haltAfter(failure, "stalled")
    : undefined;

/** Whether a run's agents, over all its resumes, have reported less than its budget. */
export const maySpend = ({ spend, started }: Pick<RunState, "spend" | "started">): boolean =>
  (spend.usd ?? 0) < started.policy.budget;

/** The halt of a unit that may not spend. */
export const budgetHalt = ({ budget }: RunPolicy): Halt => ({
  reason: "budget",
  summary: `The run has spent its budget of $${budget}.`,
});

const CURABLE_BY_PLAN = ["retries-exhausted", "stalled", "not-reachable", "asked"];

/** The halts that the planner has yet to look at, and that a better plan might cure. A request is the user's own. */
export const haltsToReplan = ({ units, replans, proposed }: RunState): UnitState[] =>
  replans >= MAX_REPLANS || proposed
    ? []
    : [...units.values()]
        .filter(
          ({ halt, round, request }) => CURABLE_BY_PLAN.includes(halt?.reason ?? "") && !round.replanned && !request,
        )
        .slice(0, MAX_HALTS_TO_REPLAN);

/** The halts that a resume lifts: those that were no verdict on the work, and those whose limit has been raised. */
export function unitsToReopen({ units, spend, started }: RunState, { budget, maxRetries }: RunPolicy): string[] {
  return [...units.values()]
    .filter(({ halt, round }) => {
      if (halt?.reason === "infra") return true;
      if (halt?.reason === "budget") return (spend.usd ?? 0) < budget;
      const ranOutOfTokens = halt !== undefined && round.outcomes.at(-1)?.outcome !== "halt";
      return ranOutOfTokens && maxRetries > started.policy.maxRetries;
    })
    .map(({ id }) => id);
}
