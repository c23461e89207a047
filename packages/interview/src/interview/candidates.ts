import type { Spec } from "@brunchkit/intent-graph";
import * as S from "effect/Schema";
import { type Agents, askAgent, NonBlank } from "../asking.js";
import { changesetOf, type ChatView, type PendingTurn, tryChanges } from "../chats/chat-view.js";
import { ChangeSchema } from "../ledger/change-schema.js";
import { propose } from "../ledger/proposals.js";
import { criticPrompt } from "../prompts/critic.js";
import { proposerPrompt } from "../prompts/proposer.js";
import { criterionFaults } from "./review-set.js";

const Proposed = S.Struct({
  candidates: S.Array(
    S.Struct({ name: NonBlank, summary: NonBlank, tradeoffs: NonBlank, changes: S.Array(ChangeSchema) }),
  ).pipe(S.minItems(2), S.maxItems(3)),
});
const Critique = S.Struct({ verdict: NonBlank, issues: S.Array(NonBlank) });

/** "Speed this up": complete specs to choose from, each criticised by an agent that did not write it. */
export async function offerCandidates(view: ChatView, agents: Agents): Promise<PendingTurn> {
  const { chatId, turns } = view.chat;
  const unit = `turn-${turns.length + 1}`;
  const cwd = await agents.code?.();
  const { candidates } = await askAgent(agents, {
    role: "proposer",
    unit,
    prompt: proposerPrompt(view, cwd !== undefined),
    cwd,
    tool: "submit_candidates",
    shape: Proposed,
    faults: (answer) =>
      answer.candidates.flatMap(({ name, changes }) => {
        const { spec, faults } = tryChanges(view, changes);
        return [...faults, ...(spec ? criterionFaults(spec) : [])].map((fault) => `${name}: ${fault}`);
      }),
  });
  // All are waited for, so that no agent is still at work if one has failed.
  const critiques = await Promise.allSettled(
    candidates.map(({ changes, ...about }, index) =>
      askAgent(agents, {
        role: "critic",
        unit: `${unit}-${index + 1}`,
        prompt: criticPrompt(view, about, tryChanges(view, changes).spec as Spec),
        tool: "submit_critique",
        shape: Critique,
      }),
    ),
  );
  const criticised = critiques.map((each, index) => {
    if (each.status === "rejected") throw each.reason;
    return { ...(candidates[index] as (typeof candidates)[number]), critique: each.value };
  });
  return (db) => ({
    kind: "candidates",
    candidates: criticised.map(({ changes, ...about }) => {
      const signature = { author: "proposer", cause: `the candidate "${about.name}" was accepted in ${chatId}` };
      const { proposalId, diff } = propose(db, changesetOf(view, changes, signature));
      return { ...about, proposalId, diff };
    }),
  });
}
