import { createScheduler, type Net } from "@brunchkit/petri-net";
import { needsAgent } from "../steps.js";
import type { Life } from "./lives.js";

/** How an imagined run went. */
export interface Played {
  readonly seconds: number;
  readonly firings: number;
  /** The most agents that were at work at once. */
  readonly busiest: number;
}

interface Ending {
  readonly at: number;
  readonly dispatch: string;
  readonly outcome: string;
  readonly isAgent: boolean;
}

/** Runs a net on the real scheduler with a virtual clock. Each step takes the time, and ends the way, that its life says. */
export function play(net: Net, lives: ReadonlyMap<string, Life>): Played {
  const scheduler = createScheduler(net);
  const taken = new Map<string, number>();
  const latestFirst: Ending[] = [];
  let now = 0;
  let firings = 0;
  let agents = 0;
  let busiest = 0;
  for (;;) {
    for (let fired = scheduler.fireNext(); fired; fired = scheduler.fireNext()) {
      firings += 1;
      if (!fired.dispatch) continue;
      const { id, unit = "" } = fired;
      const index = taken.get(unit) ?? 0;
      const step = lives.get(unit)?.steps[index];
      if (step?.name !== fired.dispatch.step) throw new Error(`The net started "${id}", which the forecast did not.`);
      taken.set(unit, index + 1);
      const isAgent = needsAgent(step.name);
      if (isAgent) agents += 1;
      busiest = Math.max(busiest, agents);
      insert(latestFirst, { at: now + step.seconds, dispatch: id, outcome: step.outcome, isAgent });
    }
    const next = latestFirst.at(-1);
    if (!next) return { seconds: now, firings, busiest };
    now = next.at;
    // As in the interpreter, every step that has ended is completed before anything is started.
    while (latestFirst.at(-1)?.at === now) {
      const { dispatch, outcome, isAgent } = latestFirst.pop() as Ending;
      scheduler.complete(dispatch, outcome);
      firings += 1;
      if (isAgent) agents -= 1;
    }
  }
}

function insert(latestFirst: Ending[], ending: Ending): void {
  let low = 0;
  let high = latestFirst.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((latestFirst[middle] as Ending).at > ending.at) low = middle + 1;
    else high = middle;
  }
  latestFirst.splice(low, 0, ending);
}
