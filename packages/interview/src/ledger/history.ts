import type { Diff, Item } from "@brunchkit/intent-graph";
import { refusal } from "../spec-store-error.js";
import { requireSpec, versionOf } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import type { Signature } from "./write-diff.js";

/** A changeset in the ledger. `at` is in milliseconds since 1970. */
export interface LedgerEntry extends Signature, Diff {
  readonly revision: number;
  readonly at: number;
  readonly items: readonly (Diff["items"][number] & { readonly version: number })[];
}

type Row = { readonly code: string; readonly version: number; readonly revision: number } & Record<
  "before" | "after",
  string | null
>;

/** A spec's changesets, latest first. With `code`, only what they did to that item and its edges. */
export const readLedger = (db: Database, specId: string, code?: string): LedgerEntry[] =>
  db.read(() => {
    requireSpec(db, specId);
    if (code !== undefined && versionOf(db, specId, code) === 0)
      throw refusal("unknown-item", `${specId} has never had an item ${JSON.stringify(code)}.`, "Correct the code.");
    const touches = ({ from, to }: Diff["linked"][number]): boolean =>
      code === undefined || code === from || code === to;
    const rows = db.all<{ revision: number; at: number; body: string }>(
      "SELECT revision, at, body FROM changeset WHERE spec = ? ORDER BY revision DESC",
      specId,
    );
    return rows.flatMap(({ revision, at, body }) => {
      const { linked, unlinked, ...signature } = JSON.parse(body) as Signature & Omit<Diff, "items">;
      const diff = {
        items: itemsAt(db, { specId, revision, code }),
        linked: linked.filter(touches),
        unlinked: unlinked.filter(touches),
      };
      return Object.values(diff).some(({ length }) => length > 0) || code === undefined
        ? { revision, at, ...signature, ...diff }
        : [];
    });
  });

const itemsAt = (
  db: Database,
  { specId, revision, code }: { specId: string; revision: number; code: string | undefined },
): LedgerEntry["items"] =>
  db
    .all<Row>(
      `SELECT new.code, new.version, old.body AS before, new.body AS after FROM item_version new
       LEFT JOIN item_version old ON old.spec = new.spec AND old.code = new.code AND old.version = new.version - 1
       WHERE new.spec = ?1 AND new.revision = ?2 AND (?3 IS NULL OR new.code = ?3) ORDER BY new.rowid`,
      specId,
      revision,
      code ?? null,
    )
    .map(({ code, version, before, after }) => ({
      code,
      version,
      ...(before !== null && { before: JSON.parse(before) as Item }),
      ...(after !== null && { after: JSON.parse(after) as Item }),
    }));
