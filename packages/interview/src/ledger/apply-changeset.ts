import { type Change, type Diff, type Item, type Task } from "@brunchkit/intent-graph";
import { type Need, updateNeeds } from "../needs/needs.js";
import { refusal } from "../spec-store-error.js";
import { storedGraph } from "../specs/stored-graph.js";
import { revisionOf } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import { reopeningDiff, tasksAfter } from "./reopen.js";
import { type Signature, writeDiff } from "./write-diff.js";

/** Changes to a spec as it was at `baseRevision`. */
export interface Changeset extends Signature {
  readonly specId: string;
  readonly baseRevision: number;
  readonly changes: readonly Change[];
  /** That of new items which name none. By default, the changeset itself. */
  readonly source?: Item["source"] | undefined;
}

/** A changeset that has been made, and the needs that it raised. One that changes nothing leaves the revision as it was. */
export interface Applied {
  readonly specId: string;
  readonly revision: number;
  readonly diff: Diff;
  readonly needs: readonly Need[];
}

const MAX_PROBLEMS = 10;

/** Makes all of a changeset or none of it. */
export const applyChangeset = (db: Database, changeset: Changeset): Applied =>
  db.write(() => {
    const { specId, baseRevision } = changeset;
    const diff = checkedDiff(db, changeset);
    if (Object.values(diff).every((list: readonly unknown[]) => list.length === 0))
      return { specId, revision: baseRevision, diff, needs: [] };
    const revision = baseRevision + 1;
    const reworded = diff.items.filter(({ before, after }) => before && before.content !== after?.content);
    // These two read the graph as it was: a removed item's edges go with it.
    const needs = updateNeeds(db, { specId, revision, reworded });
    updateTasks(db, specId, diff);
    writeDiff(db, { ...changeset, revision }, diff);
    return { specId, revision, diff, needs };
  });

/** What a changeset would do. Throws if it cannot be made. */
export function checkedDiff(
  db: Database,
  { specId, baseRevision, changes, source }: Omit<Changeset, keyof Signature>,
): Diff {
  const current = revisionOf(db, specId);
  if (baseRevision !== current)
    throw refusal(
      "stale-revision",
      `The changes are for revision ${baseRevision} of ${specId}, which is at ${current}. None was made.`,
      "Read the spec again, and make them against that.",
    );
  const tried = reopeningDiff(storedGraph(db, specId), changes, source ?? { file: "changeset", line: current + 1 });
  if (tried.ok) return tried.diff;
  const said = tried.problems
    .slice(0, MAX_PROBLEMS)
    .map(({ index, message }) => (changes.length > 1 ? `Change ${index + 1}: ${message}` : message));
  throw refusal(
    tried.problems[0]?.code ?? "bad-change",
    said.join("\n"),
    `${tried.problems[0]?.hint} No change was made.`,
  );
}

function updateTasks(db: Database, specId: string, diff: Diff): void {
  const [tasks = []] = db.bodies<Task[]>("SELECT tasks FROM spec WHERE id = ?", specId);
  const updated = tasks.length > 0 ? tasksAfter(storedGraph(db, specId), diff, tasks) : [];
  if (updated.some((task, index) => task !== tasks[index]))
    db.run("UPDATE spec SET tasks = ? WHERE id = ?", JSON.stringify(updated), specId);
}
