import type { Diff, Edge, Item } from "@brunchkit/intent-graph";
import { verifiedBy } from "@brunchkit/intent-graph/internal";
import type { Database } from "../store/database.js";
import { requireSpec, storedGraph } from "./stored-spec.js";

/** That a spec was planned, at which revision, and into what. `key` is whatever lets the caller know the plan again. */
export interface Planning {
  readonly revision: number;
  readonly key: string;
  /** Of the plan as it was made, and when, in milliseconds since 1970. They tell apart plannings with one key. */
  readonly fingerprint?: string | undefined;
  readonly at?: number | undefined;
  readonly slices: readonly { readonly id: string; readonly derived_from: readonly string[] }[];
}

/** A slice whose requirements have been reworded, removed or ruled out since it was planned, or whose criteria have changed. */
export interface StaleSlice {
  readonly slice: string;
  readonly causedBy: readonly string[];
}

export const recordPlanning = (db: Database, specId: string, planning: Planning): void =>
  db.write(() => {
    requireSpec(db, specId);
    db.run("INSERT INTO planning VALUES (?, ?)", specId, JSON.stringify(planning));
  });

/** Latest first. */
export const planningsOf = (db: Database, specId: string): Planning[] =>
  db.read(() => db.bodies<Planning>("SELECT body FROM planning WHERE spec = ? ORDER BY rowid DESC", specId));

export const staleSlices = (db: Database, specId: string, { revision, slices }: Omit<Planning, "key">): StaleSlice[] =>
  db.read(() => {
    requireSpec(db, specId);
    const graph = storedGraph(db, specId);
    const touched = db.all<{ code: string }>(
      "SELECT DISTINCT code FROM item_version WHERE spec = ? AND revision > ?",
      specId,
      revision,
    );
    const causes = new Map<string, string[]>();
    const blame = (requirement: string, code: string): void =>
      void causes.set(requirement, [...(causes.get(requirement) ?? []), code]);
    for (const { code } of touched) {
      const [then] = db.bodies<Item | null>(
        "SELECT body FROM item_version WHERE spec = ? AND code = ? AND revision <= ? ORDER BY version DESC LIMIT 1",
        specId,
        code,
        revision,
      );
      const now = graph.item(code);
      if (then?.content === now?.content) continue;
      const verified = now?.kind === "criterion" ? verifiedBy(graph, code) : [];
      for (const requirement of [code, ...verified]) blame(requirement, code);
    }
    const isCriterion = (code: string): boolean =>
      db.all("SELECT 1 FROM item WHERE spec = ? AND code = ? AND kind = 'criterion'", specId, code).length > 0;
    for (const { from, relation, to, isNew } of edgesChangedSince(db, specId, revision))
      if (relation === "verifies" ? isCriterion(from) : relation === "rules_out" && isNew) blame(to, from);
    return slices
      .map(({ id, derived_from }) => ({
        slice: id,
        causedBy: [...new Set(derived_from.flatMap((code) => causes.get(code) ?? []))],
      }))
      .filter(({ causedBy }) => causedBy.length > 0);
  });

/** The edges that have come or gone, without those that are back as they were. */
function edgesChangedSince(db: Database, specId: string, revision: number): (Edge & { isNew: boolean })[] {
  const changed = new Map<string, Edge & { isNew: boolean }>();
  function toggle(edge: Edge, isNew: boolean): void {
    const key = `${edge.from} ${edge.relation} ${edge.to}`;
    if (!changed.delete(key)) changed.set(key, { ...edge, isNew });
  }
  const sql = "SELECT body FROM changeset WHERE spec = ? AND revision > ? ORDER BY revision";
  for (const { linked, unlinked } of db.bodies<Omit<Diff, "items">>(sql, specId, revision)) {
    for (const edge of unlinked) toggle(edge, false);
    for (const edge of linked) toggle(edge, true);
  }
  return [...changed.values()];
}
