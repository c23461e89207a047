import { findLocations, toPromise } from "@brunchkit/project/internal";
import type { RunEvent, PlanSource } from "@brunchkit/run-state/internal";
import type { Entry } from "@brunchkit/petri-net/internal";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { begunRuns, type RunQuery } from "./find-run.js";
import { journalFollower } from "./read-journal.js";

const MAX_RUNS = 50;

/** Follows a journal for the plan that its user gave it, and for when that was completed. A revision's plan is Brunch's own. */
const followPlan = journalFollower((started) => {
  const plan: { source: PlanSource; completedAt?: number } = { source: started.source };
  const take = (entry: Entry<RunEvent>): void => {
    if (plan.completedAt !== undefined) return;
    if (entry.type === "plan-revised") plan.source = entry.source;
    if (entry.type === "run-ended" && entry.status === "completed") plan.completedAt = entry.at;
  };
  return { plan, take };
}, MAX_RUNS);

/** The latest run that was given the plan with some fingerprint, if that run has completed. One that may be resumed needs its plan. */
export function runThatFinished(
  fingerprint: string,
  { dir, env = process.env }: Omit<RunQuery, "run">,
): Promise<{ folder: string; completedAt: number } | undefined> {
  return toPromise(
    Effect.gen(function* () {
      for (const folder of (yield* begunRuns(yield* findLocations(dir, env))).slice(0, MAX_RUNS)) {
        const plan = Option.getOrUndefined(yield* Effect.option(followPlan(folder)))?.plan;
        if (plan?.source.fingerprint !== fingerprint) continue;
        return plan.completedAt === undefined ? undefined : { folder, completedAt: plan.completedAt };
      }
      return undefined;
    }),
  );
}
