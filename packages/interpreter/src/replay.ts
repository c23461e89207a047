import { createScheduler, type Marking, type Net, type Scheduler, type Transition } from "@brunchkit/petri-net";
import type { NetEvent, StepCall } from "./net-event.js";

/** Where a net stands after some events. */
export interface Replayed {
  readonly marking: Marking;
  /** The steps that started and did not end. */
  readonly inFlight: readonly StepCall[];
}

/** Fires recorded events again, by the same rule. Throws a `NetError` if the net does not allow one of them. */
export function replay(net: Net, events: Iterable<NetEvent>): Replayed {
  const { scheduler, inFlight } = restore(net, events);
  return { marking: scheduler.marking(), inFlight };
}

export function restore(net: Net, events: Iterable<NetEvent>): { scheduler: Scheduler; inFlight: StepCall[] } {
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
