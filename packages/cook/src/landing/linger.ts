import type { StepName } from "@brunchkit/net-compiler";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import type { QueueContext } from "./candidate.js";

const LAST_CHECKS: ReadonlySet<StepName | undefined> = new Set<StepName>(["audit", "green", "gates", "triage"]);

/**
 * Waits for units that are in their last checks, so that one run of the suite serves them too. It waits at most half
 * as long as a batch takes, since what depends on the first ticket waits too.
 */
export function linger({ recorder }: QueueContext, batchMs: number): Effect.Effect<void> {
  const isAnyNear = Effect.sync(() => [...recorder.state.units.values()].some(({ step }) => LAST_CHECKS.has(step)));
  return Effect.ignore(
    Effect.timeout(Effect.repeat(isAnyNear, { while: Boolean, schedule: Schedule.spaced("25 millis") }), batchMs / 2),
  );
}
