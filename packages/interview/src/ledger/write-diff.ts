import type { Diff, Item } from "@brunchkit/intent-graph";
import { numberOf } from "@brunchkit/intent-graph/internal";
import { versionOf } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";

/** Who made a changeset, and why. */
export interface Signature {
  readonly author: string;
  readonly cause: string;
}

/** The only writer of the graph, so that the ledger is always its whole history. */
export function writeDiff(
  db: Database,
  { specId, revision, author, cause }: Signature & { readonly specId: string; readonly revision: number },
  { items, linked, unlinked }: Diff,
): void {
  db.run(
    "INSERT INTO changeset VALUES (?, ?, ?, ?)",
    specId,
    revision,
    Date.now(),
    JSON.stringify({ author, cause, linked, unlinked }),
  );
  db.run("UPDATE spec SET revision = ? WHERE id = ?", revision, specId);
  for (const { code, before, after } of items) {
    const item = (after ?? before) as Item;
    const version = before ? versionOf(db, specId, code) + 1 : 1;
    const body = after ? JSON.stringify(after) : null;
    db.run(
      "INSERT INTO item VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET version = ?5, body = ?6",
      specId,
      code,
      item.kind,
      numberOf(item),
      version,
      body,
    );
    db.run("INSERT INTO item_version VALUES (?, ?, ?, ?, ?)", specId, code, version, revision, body);
  }
  for (const { from, relation, to } of unlinked)
    db.run(
      "DELETE FROM edge WHERE spec = ? AND source = ? AND relation = ? AND target = ?",
      specId,
      from,
      relation,
      to,
    );
  for (const edge of linked)
    db.run("INSERT INTO edge VALUES (?, ?, ?, ?, ?)", specId, edge.from, edge.relation, edge.to, JSON.stringify(edge));
}
