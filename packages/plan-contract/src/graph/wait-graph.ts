import type { Plan } from "../plan.js";

/** For each node, the nodes that it waits for. */
export type Edges = readonly (readonly number[])[];

/** A slice, an epic's end or an epic's start, with its index in the plan's list. */
export interface WaitNode {
  readonly kind: "slice" | "epic" | "start";
  readonly index: number;
}

export interface WaitGraph {
  /** Slices come first, so a slice's node number is its index. */
  readonly waitsFor: Edges;
  readonly node: (number: number) => WaitNode;
}

/**
 * Who waits for whom, with slice and epic edges together. An epic's start is a node of its own, so that the edges
 * number its slices plus its dependencies rather than their product. Self and dangling dependencies are left out.
 */
export function waitGraph(
  { slices, epics }: Plan,
  sliceIds: ReadonlyMap<string, number>,
  epicIds: ReadonlyMap<string, number>,
): WaitGraph {
  const firstEnd = slices.length;
  const firstStart = firstEnd + epics.length;
  const needs = (unit: Plan["slices" | "epics"][number], ids: ReadonlyMap<string, number>): number[] =>
    [...new Set(unit.depends_on)].flatMap((id) => (id === unit.id ? [] : (ids.get(id) ?? [])));

  const ends = epics.map((_, index) => [firstStart + index]);
  const starts = epics.map((epic) => needs(epic, epicIds).map((index) => firstEnd + index));
  const work = slices.map((slice, index) => {
    const epic = epicIds.get(slice.epic_id);
    if (epic === undefined) return needs(slice, sliceIds);
    ends[epic]?.push(index);
    return [...needs(slice, sliceIds), firstStart + epic];
  });

  return {
    waitsFor: [...work, ...ends, ...starts],
    node: (number) => {
      if (number < firstEnd) return { kind: "slice", index: number };
      if (number < firstStart) return { kind: "epic", index: number - firstEnd };
      return { kind: "start", index: number - firstStart };
    },
  };
}
