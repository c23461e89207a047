import type { RunState } from "./run-state.js";

/** The epics that are there only because a request must be in one. They check nothing, so a reader need not hear of them. */
export function requestEpicsOf({ started: { plan }, units }: RunState): ReadonlySet<string> {
  const planned = new Set(plan.slices.filter(({ id }) => !units.get(id)?.request).map(({ epic_id }) => epic_id));
  return new Set(
    plan.epics
      .filter(({ id, verification, examples }) => !planned.has(id) && verification.length + examples.length === 0)
      .filter(({ probe, reachability }) => !probe && !reachability)
      .map(({ id }) => id),
  );
}
