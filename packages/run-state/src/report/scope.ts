import { type Brief, briefsOf } from "../briefs.js";
import type { RunState } from "../run-state.js";
import type { UnitState } from "../unit-state.js";
import { code } from "./markdown.js";
import { labelled } from "./prose.js";

/** The units that a report speaks of, and how it names them. */
export interface Scope {
  readonly state: RunState;
  readonly briefs: ReadonlyMap<string, Brief>;
  /** All but an epic that is there only because a request's slice must have one. */
  readonly units: readonly UnitState[];
  /** The run is one request, so a reader need not hear of slices. */
  readonly isOneRequest: boolean;
  /** Some Markdown after the name of the unit that it is about. */
  readonly about: (unit: string, markdown: string) => string;
  /** What there is to say of every unit, each line after its name. */
  readonly each: (lines: (unit: UnitState) => readonly string[]) => string[];
}

export function scopeOf(state: RunState): Scope {
  const { plan } = state.started;
  const planned = new Set(plan.slices.filter(({ id }) => !state.units.get(id)?.request).map(({ epic_id }) => epic_id));
  const formal = new Set(
    plan.epics
      .filter(({ id, verification, examples }) => !planned.has(id) && verification.length + examples.length === 0)
      .filter(({ probe, reachability }) => !probe && !reachability)
      .map(({ id }) => id),
  );
  const units = [...state.units.values()].filter(
    ({ id, halt, counts }) => !formal.has(id) || halt || counts["write-code"],
  );
  const isOneRequest = plan.slices.length === 1 && planned.size === 0;
  const about: Scope["about"] = (unit, markdown) =>
    isOneRequest && unit === plan.slices[0]?.id ? markdown : labelled(`${code(unit)}:`, markdown);
  return {
    state,
    briefs: briefsOf(plan),
    units,
    isOneRequest,
    about,
    each: (lines) => units.flatMap((unit) => lines(unit).map((line) => about(unit.id, line))),
  };
}

/** Whether `revise` added it. */
export const isRevision = ({ id, request }: UnitState): boolean => request !== undefined && id.startsWith("revision-");
