import type { AgentEvent } from "@brunchkit/agent-host";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import type { RunPolicy } from "../cook-options.js";
import type { RunState } from "../run/run-state.js";
import type { Halt } from "../run/step-result.js";
import type { Notes } from "../steps/kitchen.js";

/** The run has spent its budget. */
export class OverBudget extends Data.TaggedError("OverBudget") {}

/** Whether a run's agents, over all its sittings, have reported less than its budget. */
export const maySpend = ({ spend, started }: Pick<RunState, "spend" | "started">): boolean =>
  (spend.usd ?? 0) < started.policy.budget;

export const budgetHalt = ({ budget }: RunPolicy): Halt => ({
  reason: "budget",
  summary: `The run has spent its budget of $${budget}.`,
});

const UNPRICED =
  "The agent reports no cost for some or all of its work, so the budget cannot limit that. Attempts and time are still bounded.";

/** Records a task's spend, pauses and transcript as they come. */
export const agentEvents =
  ({ note, warn, log: append }: Notes, { unit, role, log }: { unit: string; role: string; log: string }) =>
  (event: AgentEvent): Effect.Effect<void> => {
    if (event.type === "transcript") return append(log, `${event.text}\n`);
    if (event.type === "paused") return note({ type: "paused", unit, until: event.untilMs, message: event.text });
    return Effect.zipRight(
      note({ type: "spent", unit, role, usage: event.usage }),
      event.usage.usd === null ? warn(UNPRICED) : Effect.void,
    );
  };
