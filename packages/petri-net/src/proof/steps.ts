import { type IndexedNet, NONE } from "../indexed-net.js";
import type { Transition } from "../net.js";
import { CONTROL, type Labelling } from "./labelling.js";

/** By transition: the places that its unit's token leaves and enters. */
export interface Routes {
  readonly from: Int32Array;
  readonly to: Int32Array;
}

/**
 * Shows that a token is in a step's running place exactly while that step is in flight, and that every outcome is
 * enabled there. So the steps' choice of outcomes is one of the net's own choices, and none is ever refused.
 */
export function stepProblems({ net, bounds, completes }: IndexedNet, { role }: Labelling, routes: Routes): string[] {
  const problems: string[] = [];
  const startedBy = new Int32Array(net.places.length).fill(NONE);
  net.transitions.forEach(({ dispatch }, at) => {
    if (dispatch) startedBy[routes.to[at] as number] = at;
  });

  function problemOf({ dispatch, complete }: Transition, at: number): string | undefined {
    const to = routes.to[at] as number;
    const running = startedBy[routes.from[at] as number];
    if (startedBy[to] !== NONE && startedBy[to] !== at)
      return "enters the running place of a step that it does not start";
    if (dispatch && complete) return "both starts and ends a step";
    if (dispatch && role[to] !== CONTROL) return "starts a step as its unit ends";
    if (dispatch && net.places[to]?.initial !== 0) return "starts a step whose running place is marked at the start";
    if (!complete) return running === NONE ? undefined : "leaves a running place before the step has ended";
    if (running === NONE || running !== completes[at])
      return "does not leave the running place of the step that it ends";
    if (typeof complete.outcome !== "string") return "ends a step with no outcome";
    const inputs = (bounds[2 * at + 1] as number) - (bounds[2 * at] as number);
    return inputs === 1 ? undefined : "ends a step, but may not be enabled when the step ends";
  }

  net.transitions.forEach((transition, at) => {
    const problem = problemOf(transition, at);
    if (problem) problems.push(`"${transition.id}" ${problem}.`);
  });
  return problems;
}
