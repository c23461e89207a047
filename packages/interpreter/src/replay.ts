import { createScheduler, type Net, type Scheduler, type Transition } from "@brunchkit/petri-net";
import type { NetEvent } from "@brunchkit/petri-net/internal";

/**
 * Fires recorded events again, by the same rule, and gives the steps that started and did not end.
 * Throws a `NetError` if the net does not allow one of them.
 */
export function replay(net: Net, events: Iterable<NetEvent>): { scheduler: Scheduler; inFlight: StepCall[] } {
  const scheduler = createScheduler(net);
  const open = new Map<string, StepCall[]>();
  for (const event of events) {
    const transition = scheduler.fire(event.transition);
    const call = callOf(transition);
    if (call) open.set(transition.id, [...(open.get(transition.id) ?? []), call]);
    if (transition.complete) open.get(transition.complete.of)?.pop();
  }
  return { scheduler, inFlight: [...open.values()].flat() };
}

export const callOf = ({ id, unit, dispatch }: Transition): StepCall | undefined =>
  dispatch && { transition: id, step: dispatch.step, unit };

/** A request to do a step. */
export interface StepCall {
  /** The id of the transition that dispatched it. */
  readonly transition: string;
  readonly step: string;
  readonly unit: string | undefined;
}
