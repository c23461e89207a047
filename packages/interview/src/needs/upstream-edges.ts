import { grouped } from "@brunchkit/documents/internal/grouped";
import { type Graph, RELATION_POLICY } from "@brunchkit/intent-graph";
import type { Relation } from "@brunchkit/intent-graph/internal";
import type { Database } from "../store/database.js";

const restingOn = (end: "from" | "to"): string =>
  Object.entries(RELATION_POLICY)
    .flatMap(([name, { upstream }]) => (upstream === end ? `'${name}'` : []))
    .join(", ");

// With no statistics, SQLite would scan all of a spec's edges for each item, by the index that covers the columns.
const AS_SOURCE = `up CROSS JOIN edge ON spec = ?1 AND source = code AND +relation IN (${restingOn("to")})`;
const AS_TARGET = `up CROSS JOIN edge INDEXED BY edge_target ON spec = ?1 AND target = code AND +relation IN (${restingOn("from")})`;
const SQL = `
  WITH RECURSIVE up (code) AS (
    SELECT code FROM need WHERE spec = ?1 AND resolution IS NULL
    UNION SELECT target FROM ${AS_SOURCE}
    UNION SELECT source FROM ${AS_TARGET}
  )
  SELECT json_group_array(json_array(place, code, source, relation, target)) FROM (
    SELECT edge.rowid AS place, code, source, relation, target FROM ${AS_SOURCE}
    UNION ALL SELECT edge.rowid, code, source, relation, target FROM ${AS_TARGET}
  )`;

/** The edges that lead upstream from the items in doubt, however far. One query is several times faster than one for each item. */
export function upstreamEdges(db: Database, specId: string): Graph["edgesOf"] {
  const [rows = []] = db.bodies<[number, string, string, Relation, string][]>(SQL, specId);
  rows.sort(([a], [b]) => a - b);
  const edges = grouped(rows.map(([, code, from, relation, to]) => [code, { from, relation, to }]));
  return (code) => edges.get(code) ?? [];
}
