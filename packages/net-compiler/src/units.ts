import type { Epic, Plan } from "@brunchkit/plan-contract";

/** A slice, an epic, or the run as a whole. */
export interface Unit {
  readonly id: string;
  readonly kind: "slice" | "epic" | "run";
  /** The units that must be done first. */
  readonly waitsFor: readonly string[];
}

/** The id of the last unit of every plan: the final check. */
export const RUN_UNIT = "run";

/** Every unit of a checked plan, each after all that it waits for. */
export function unitsOf(plan: Plan): Unit[] {
  const epics = new Map(
    plan.epics.map((epic): [string, { epic: Epic; slices: string[] }] => [epic.id, { epic, slices: [] }]),
  );
  const slices = plan.slices.map((slice): Unit => {
    const parent = epics.get(slice.epic_id);
    parent?.slices.push(slice.id);
    return {
      id: slice.id,
      kind: "slice",
      waitsFor: [...new Set([...slice.depends_on, ...(parent?.epic.depends_on ?? [])])],
    };
  });
  return inOrder([
    ...slices,
    ...[...epics.values()].map(({ epic, slices: own }): Unit => ({
      id: epic.id,
      kind: "epic",
      waitsFor: own.length > 0 ? own : [...new Set(epic.depends_on)],
    })),
    { id: RUN_UNIT, kind: "run", waitsFor: [...epics.keys()] },
  ]);
}

function inOrder(units: readonly Unit[]): Unit[] {
  const nodes = new Map(
    units.map((unit) => [unit.id, { unit, unmet: unit.waitsFor.length, dependents: [] as string[] }]),
  );
  for (const unit of units) for (const id of unit.waitsFor) nodes.get(id)?.dependents.push(unit.id);
  const ordered = units.filter((unit) => unit.waitsFor.length === 0);
  for (const unit of ordered) {
    for (const id of nodes.get(unit.id)?.dependents ?? []) {
      const node = nodes.get(id);
      if (node && (node.unmet -= 1) === 0) ordered.push(node.unit);
    }
  }
  if (ordered.length < units.length) {
    throw new RangeError(
      "The plan has a cycle, a repeated id or an unknown dependency. Check it with checkPlan first.",
    );
  }
  return ordered;
}
