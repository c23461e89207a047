import type { Plan } from "@brunchkit/plan-contract";
import { compilePlan } from "../compile-plan.js";
import type { Life } from "./lives.js";
import { play, type Played } from "./play.js";

/** How much slower than with no limit on agents still counts as no slower. */
const TOLERANCE = 1.05;

/** The fewest jobs with which these same runs take, in all, about as long as with no limit. */
export function bestJobs(plan: Plan, maxRetries: number, runs: readonly ReadonlyMap<string, Life>[]): number {
  const playAll = (jobs: number): Played[] => {
    const { net } = compilePlan(plan, { jobs, maxRetries });
    return runs.map((lives) => play(net, lives));
  };
  const total = (played: readonly Played[]): number => played.reduce((sum, { seconds }) => sum + seconds, 0);
  const unlimited = playAll(plan.slices.length + plan.epics.length + 1);
  const allowed = total(unlimited) * TOLERANCE;
  const work = runs.flatMap((lives) => [...lives.values()]).reduce((sum, life) => sum + life.agentSeconds, 0);
  let low = work > 0 ? Math.ceil(work / allowed) : 1;
  let high = Math.max(low, ...unlimited.map(({ busiest }) => busiest));
  while (low < high) {
    const jobs = (low + high) >> 1;
    if (total(playAll(jobs)) <= allowed) high = jobs;
    else low = jobs + 1;
  }
  return high;
}
