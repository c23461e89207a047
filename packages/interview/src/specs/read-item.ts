import { type Impact, impactOf, type Snapshot, snapshotOf } from "@brunchkit/intent-graph";
import { refusal } from "../spec-store-error.js";
import type { Database } from "../store/database.js";
import { storedGraph, versionOf } from "./stored-graph.js";
import { revisionOf } from "./stored-spec.js";

/** An item among its neighbours, and what an edit to it would put in doubt. */
export interface ItemView extends Snapshot {
  readonly revision: number;
  readonly version: number;
  readonly impact: readonly Impact[];
}

export const readItem = (db: Database, specId: string, code: string): ItemView =>
  db.read(() => {
    const revision = revisionOf(db, specId);
    const graph = storedGraph(db, specId);
    const snapshot = snapshotOf(graph, code);
    if (!snapshot)
      throw refusal(
        "unknown-item",
        `${JSON.stringify(code)} is not in ${specId}.`,
        `\`brunch spec show ${specId}\` lists its items.`,
      );
    return { revision, version: versionOf(db, specId, code), ...snapshot, impact: impactOf(graph, code) };
  });
