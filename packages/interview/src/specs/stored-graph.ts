import type { Edge, Graph, Item } from "@brunchkit/intent-graph";
import type { Database } from "../store/database.js";

/** A stored spec's graph, which reads only what is asked of it. */
export const storedGraph = (db: Database, specId: string): Graph => ({
  item: (code) =>
    db.bodies<Item>("SELECT body FROM item WHERE spec = ? AND code = ? AND body IS NOT NULL", specId, code)[0],
  edgesOf: (code) =>
    db.bodies<Edge>(
      `SELECT body FROM (
         SELECT rowid AS place, body FROM edge WHERE spec = ?1 AND source = ?2
         UNION ALL SELECT rowid, body FROM edge WHERE spec = ?1 AND target = ?2
       ) ORDER BY place`,
      specId,
      code,
    ),
  lastNumber: (kind) =>
    db.all<{ last: number | null }>("SELECT max(number) AS last FROM item WHERE spec = ? AND kind = ?", specId, kind)[0]
      ?.last ?? 0,
});

/** An item's version counts from 1, and its removal is one too. It is 0 for a code that was never given. */
export const versionOf = (db: Database, specId: string, code: string): number =>
  db.all<{ version: number }>("SELECT version FROM item WHERE spec = ? AND code = ?", specId, code)[0]?.version ?? 0;
