import * as S from "effect/Schema";
import { type Agents, put, Words } from "../asking.js";
import { reconcilerPrompt } from "../prompts/reconciler.js";
import { storedGraph } from "../specs/stored-graph.js";
import type { Database } from "../store/database.js";
import { closeNeed, type Need, needsOn, openNeed, openNeeds, type Verdict } from "./needs.js";

const Answer = S.Struct({
  verdicts: S.Array(
    S.Union(
      S.Struct({ need: S.Number, kind: S.Literal("confirm"), reason: Words }),
      S.Struct({ need: S.Number, kind: S.Literal("edit"), reason: Words, content: Words }),
      S.Struct({ need: S.Number, kind: S.Literal("question"), question: Words }),
    ),
  ),
});

/** How many needs were closed with nobody asked, and those that are left for a person. */
export interface Classified {
  readonly confirmed: number;
  readonly needs: readonly Need[];
}

const BATCH = 12;

/** Has an agent classify the needs that have no verdict, upstream first. It never changes the graph. */
export async function classifyNeeds(db: Database, specId: string, agents: Agents): Promise<Classified> {
  let confirmed = 0;
  for (;;) {
    const needs = openNeeds(db, specId);
    const batch = needs.filter(({ verdict }) => !verdict).slice(0, BATCH);
    if (batch.length === 0) return { confirmed, needs };
    const { verdicts } = await put(agents, {
      role: "reconciler",
      unit: specId,
      prompt: db.read(() => reconcilerPrompt(batch, storedGraph(db, specId), (code) => needsOn(db, specId, code))),
      tool: "submit_verdicts",
      shape: Answer,
      faults: (answer) =>
        batch
          .filter(({ needId }) => answer.verdicts.filter(({ need }) => need === needId).length !== 1)
          .map(({ needId }) => `Need ${needId} must have exactly one verdict.`),
    });
    db.write(() => {
      for (const { need, ...verdict } of verdicts) {
        // It may have been settled, or replaced, while the agent was at work.
        if (!batch.some(({ needId }) => needId === need) || !openNeed(db, specId, need)) continue;
        if (verdict.kind === "confirm") {
          closeNeed(db, need, { how: "confirmed", by: "reconciler", reason: verdict.reason });
          confirmed += 1;
        } else db.run("UPDATE need SET verdict = ? WHERE id = ?", JSON.stringify(verdict satisfies Verdict), need);
      }
    });
  }
}
