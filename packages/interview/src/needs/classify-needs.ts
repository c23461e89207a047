import { setImmediate } from "node:timers/promises";
import type { Item } from "@brunchkit/intent-graph";
import * as S from "effect/Schema";
import { type Agents, askAgent, NonBlank } from "../asking.js";
import { fitsWhole, type InDoubt, reconcilerPrompt } from "../prompts/reconciler.js";
import { storedGraph } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import { closeNeed, type Need, needsOn, openNeeds, type Verdict } from "./needs.js";

const Answer = S.Struct({
  verdicts: S.Array(
    S.Union(
      S.Struct({ need: S.Number, kind: S.Literal("confirm"), reason: NonBlank }),
      S.Struct({ need: S.Number, kind: S.Literal("edit"), reason: NonBlank, content: NonBlank }),
      S.Struct({ need: S.Number, kind: S.Literal("question"), question: NonBlank }),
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
    // This is begun in the background of an edit, whose answer should not wait for the needs to be put in order.
    await setImmediate();
    const [needs, batch] = db.read(() => {
      const open = openNeeds(db, specId);
      const next = open.filter(({ verdict }) => !verdict).slice(0, BATCH);
      return [open, next.map((need) => inDoubt(db, specId, need))] as const;
    });
    if (batch.length === 0) return { confirmed, needs };
    const verdicts = await verdictsOn(batch.filter(fitsWhole), specId, agents);
    db.write(() => {
      for (const { need, others } of batch) {
        const { needId, code, causedBy } = need;
        const now = needsOn(db, specId, code);
        const shown = [need, ...others].map((each) => each.needId);
        // While the agent was at work it may have been settled, replaced, classified, or joined by another.
        if (!now.some((each) => each.needId === needId && !each.verdict)) continue;
        if (now.some((each) => !shown.includes(each.needId))) continue;
        const verdict = verdicts.get(needId) ?? {
          kind: "question",
          question: `${causedBy} has changed, and there is too much text for an agent to judge. Is ${code} still right?`,
        };
        if (verdict.kind === "confirm") {
          closeNeed(db, needId, { how: "confirmed", by: "reconciler", reason: verdict.reason });
          confirmed += 1;
        } else db.run("UPDATE need SET verdict = ? WHERE id = ?", JSON.stringify(verdict), needId);
      }
    });
  }
}

function inDoubt(db: Database, specId: string, need: Need): InDoubt {
  const others = needsOn(db, specId, need.code).filter(({ needId }) => needId !== need.needId);
  // Removing an item closes its needs, so the item of an open one is there.
  return { need, others, item: storedGraph(db, specId).item(need.code) as Item };
}

type Judgement = Verdict | { readonly kind: "confirm"; readonly reason: string };

async function verdictsOn(batch: readonly InDoubt[], specId: string, agents: Agents): Promise<Map<number, Judgement>> {
  if (batch.length === 0) return new Map();
  const { verdicts } = await askAgent(agents, {
    role: "reconciler",
    unit: specId,
    prompt: reconcilerPrompt(batch),
    tool: "submit_verdicts",
    shape: Answer,
    faults: (answer) =>
      batch.flatMap(({ need: { needId }, item }) => {
        const [verdict, ...more] = answer.verdicts.filter(({ need }) => need === needId);
        if (!verdict || more.length > 0) return `Need ${needId} must have exactly one verdict.`;
        return verdict.kind === "edit" && verdict.content === item.content
          ? `The edit for need ${needId} changes nothing. If ${item.code} is still right, confirm it.`
          : [];
      }),
  });
  return new Map(verdicts.map(({ need, ...verdict }) => [need, verdict]));
}
