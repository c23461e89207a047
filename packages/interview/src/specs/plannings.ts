import type { Item } from "@brunchkit/intent-graph";
import type { Database } from "../store/database.js";
import { storedGraph } from "./stored-graph.js";
import { revisionOf } from "./stored-spec.js";

/** That a spec was planned, at which revision, and into what. `key` is whatever lets the caller know the plan again. */
export interface Planning {
  readonly revision: number;
  readonly key: string;
  /** Of the plan as it was made, and when, in milliseconds since 1970. They tell apart plannings with one key. */
  readonly fingerprint?: string | undefined;
  readonly at?: number | undefined;
  readonly slices: readonly { readonly id: string; readonly derived_from: readonly string[] }[];
}

/** A slice whose requirements, or their criteria, no longer say what they said when it was planned. */
export interface StaleSlice {
  readonly slice: string;
  readonly causedBy: readonly string[];
}

export const recordPlanning = (db: Database, specId: string, planning: Planning): void =>
  db.write(
    () => (revisionOf(db, specId), db.run("INSERT INTO planning VALUES (?, ?)", specId, JSON.stringify(planning))),
  );

/** Latest first. */
export const planningsOf = (db: Database, specId: string): Planning[] =>
  db.read(() => db.bodies<Planning>("SELECT body FROM planning WHERE spec = ? ORDER BY rowid DESC", specId));

export const staleSlices = (db: Database, specId: string, { revision, slices }: Omit<Planning, "key">): StaleSlice[] =>
  db.read(() => {
    const graph = storedGraph(db, specId);
    const touched = db.all<{ code: string }>(
      "SELECT DISTINCT code FROM item_version WHERE spec = ? AND revision > ?",
      specId,
      revision,
    );
    const causes = new Map<string, string[]>();
    for (const { code } of touched) {
      const [then] = db.bodies<Item | null>(
        "SELECT body FROM item_version WHERE spec = ? AND code = ? AND revision <= ? ORDER BY version DESC LIMIT 1",
        specId,
        code,
        revision,
      );
      const now = graph.item(code);
      if (then?.content === now?.content) continue;
      const verified =
        now?.kind === "criterion"
          ? graph.edgesOf(code).filter(({ from, relation }) => from === code && relation === "verifies")
          : [];
      for (const requirement of [code, ...verified.map(({ to }) => to)])
        causes.set(requirement, [...(causes.get(requirement) ?? []), code]);
    }
    return slices
      .map(({ id, derived_from }) => ({
        slice: id,
        causedBy: [...new Set(derived_from.flatMap((code) => causes.get(code) ?? []))],
      }))
      .filter(({ causedBy }) => causedBy.length > 0);
  });
