import type { Plan } from "@brunchkit/plan-contract";

/** A plan's slices, with each epic that is waited for or is on the critical path. An edge leads to what waits. */
export interface SliceGraph {
  readonly nodes: readonly { readonly id: string; readonly kind: "slice" | "epic"; readonly critical: boolean }[];
  readonly edges: readonly { readonly from: string; readonly to: string; readonly critical: boolean }[];
}

/** An epic has edges only from its last slices, and to the first of an epic that waits for it: the rest follow. */
export function sliceGraph({ slices, epics }: Plan, criticalPath: readonly string[]): SliceGraph {
  const epicOf = new Map(slices.map(({ id, epic_id }) => [id, epic_id]));
  const epicWaits = new Map(epics.map(({ id, depends_on }) => [id, depends_on]));
  const shown = new Set([...criticalPath, ...epics.flatMap(({ depends_on }) => depends_on)]);
  const followed = new Set<string>();
  const waits = new Map<string, string[]>(epics.flatMap(({ id }) => (shown.has(id) ? [[id, []]] : [])));
  for (const { id, epic_id, depends_on } of slices) {
    const siblings = depends_on.filter((other) => epicOf.get(other) === epic_id);
    for (const other of siblings) followed.add(other);
    waits.set(id, [...new Set([...depends_on, ...(siblings.length > 0 ? [] : (epicWaits.get(epic_id) ?? []))])]);
  }
  for (const { id, epic_id } of slices) if (!followed.has(id)) waits.get(epic_id)?.push(id);
  for (const { id, depends_on } of epics) if (waits.get(id)?.length === 0) waits.set(id, [...depends_on]);

  // The forecast's path leaves out an epic that has no checks, though it leads through one.
  const path = criticalPath.flatMap((id, index) => {
    const epic = epicOf.get(id);
    const next = waits.get(criticalPath[index + 1] ?? "") ?? [];
    return epic !== undefined && !next.includes(id) && next.includes(epic) ? [id, epic] : [id];
  });
  const before = new Map(path.map((id, index) => [id, path[index - 1]]));
  return {
    nodes: [...slices, ...epics.filter(({ id }) => waits.has(id))].map(({ id }) => ({
      id,
      kind: epicOf.has(id) ? "slice" : "epic",
      critical: before.has(id),
    })),
    edges: [...waits].flatMap(([to, all]) => all.map((from) => ({ from, to, critical: before.get(to) === from }))),
  };
}
