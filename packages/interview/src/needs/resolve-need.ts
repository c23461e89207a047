import type { Change } from "@brunchkit/intent-graph";
import { type Applied, applyChangeset } from "../ledger/apply-changeset.js";
import { refusal } from "../spec-store-error.js";
import { revisionOf } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import { closeNeed, type Need, openNeed } from "./needs.js";

/** `confirm` keeps the item, `apply` takes the reconciler's edit, and `edit` takes `content`. */
export interface Resolution {
  readonly specId: string;
  readonly needId: number;
  readonly action: "confirm" | "apply" | "edit" | "remove";
  readonly content?: string | undefined;
  readonly author: string;
}

/** Settles a need. A need closes whenever either of its items is reworded, so an open one is never out of date. */
export const resolveNeed = (db: Database, resolution: Resolution): Applied =>
  db.write(() => {
    const { specId, needId, author } = resolution;
    const baseRevision = revisionOf(db, specId);
    const need = openNeed(db, specId, needId);
    if (!need)
      throw refusal(
        "unknown-need",
        `${specId} has no open need ${needId}.`,
        "It may have been settled. Read the spec again.",
      );
    const cause = `${need.causedBy} changed in revision ${need.revision}`;
    const applied = applyChangeset(db, { specId, baseRevision, changes: changesFor(need, resolution), author, cause });
    if (openNeed(db, specId, needId)) closeNeed(db, needId, { how: "confirmed", by: author });
    return applied;
  });

function changesFor({ code, verdict }: Need, { action, content }: Resolution): Change[] {
  if ((action === "edit") !== (content !== undefined))
    throw refusal(
      "bad-resolution",
      'The action "edit" needs new content, and no other action takes any.',
      "Give both, or neither.",
    );
  if (action === "confirm") return [];
  if (action === "remove") return [{ op: "remove", code }];
  if (action === "edit") return [{ op: "edit", code, content }];
  if (verdict?.kind === "edit") return [{ op: "edit", code, content: verdict.content }];
  throw refusal("bad-resolution", `No edit has been suggested for ${code}.`, "Confirm it, edit it, or remove it.");
}
