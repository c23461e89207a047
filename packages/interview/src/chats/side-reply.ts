import * as S from "effect/Schema";
import { type Agents, askAgent, NonBlank } from "../asking.js";
import { ChangeSchema } from "../ledger/change-schema.js";
import { propose } from "../ledger/proposals.js";
import { companionPrompt } from "../prompts/companion.js";
import { changesetOf, type ChatView, type PendingTurn, tryChanges } from "./chat-view.js";
import type { Mention } from "./turn.js";

const Asked = S.Struct({ text: NonBlank });
const Edited = S.Struct({ text: NonBlank, changes: S.optional(S.Array(ChangeSchema)) });

/** The next turn of a side chat. `mentions` are those that have changed since the person spoke. */
export async function sideReply(view: ChatView, agents: Agents, mentions: readonly Mention[]): Promise<PendingTurn> {
  const { chat } = view;
  const edits = chat.kind === "side" && chat.mode === "edit";
  const cwd = await agents.code?.();
  const { text, changes = [] } = await askAgent<typeof Edited.Type>(agents, {
    role: "companion",
    unit: `turn-${chat.turns.length + 1}`,
    prompt: companionPrompt(view, { edits, mentions, hasCode: cwd !== undefined }),
    cwd,
    tool: "submit_reply",
    shape: edits ? Edited : Asked,
    spoken: [["text"]],
    faults: (answer) => tryChanges(view, answer.changes ?? []).faults,
  });
  const signature = { author: "companion", cause: `accepted from ${chat.chatId}, turn ${chat.turns.length + 1}` };
  return (db) => ({
    kind: "reply",
    text,
    proposalId: changes.length > 0 ? propose(db, changesetOf(view, changes, signature)).proposalId : undefined,
    mentions: mentions.length > 0 ? mentions : undefined,
  });
}
