import {
  type Change,
  CODE_PREFIXES,
  type Diff,
  type Graph,
  graphOf,
  type Spec,
  withDiff,
} from "@brunchkit/intent-graph";
import type { ItemKind } from "@brunchkit/intent-graph/internal";
import { quoteFinder } from "@brunchkit/spec-import/internal";
import type { Changeset } from "../ledger/apply-changeset.js";
import { reopeningDiff, tasksAfter } from "../ledger/reopen.js";
import { readSpec, storedGraph, type StoredSpec } from "../specs/stored-spec.js";
import type { Database } from "../store/database.js";
import { type Chat, readChat } from "./chats.js";
import { type TurnBody, wordsAt } from "./turn.js";

/** A chat and its spec at one instant, which is what an agent is shown and its answer is judged against. */
export interface ChatView {
  readonly chat: Chat;
  readonly spec: Spec & Pick<StoredSpec, "specId" | "revision">;
  readonly graph: Graph;
}

export const readChatView = (db: Database, chatId: string): ChatView =>
  db.read(() => {
    const chat = readChat(db, chatId);
    const spec = readSpec(db, chat.specId);
    const { lastNumber } = storedGraph(db, chat.specId);
    const numbers = new Map((Object.keys(CODE_PREFIXES) as ItemKind[]).map((kind) => [kind, lastNumber(kind)]));
    return { chat, spec, graph: { ...graphOf(spec), lastNumber: (kind) => numbers.get(kind) ?? 0 } };
  });

/** The view as a diff that removes nothing would leave it. */
export function viewAfter({ chat, spec, graph }: ChatView, diff: Diff): ChatView {
  const after = withDiff(spec, diff);
  const now = graphOf(after);
  const lastNumber = (kind: ItemKind): number => Math.max(graph.lastNumber(kind), now.lastNumber(kind));
  return { chat, spec: { ...spec, ...after }, graph: { ...now, lastNumber } };
}

const sourceOf = ({ chatId, turns }: Chat): { file: string; line: number } => ({
  file: chatId,
  line: turns.length + 1,
});

/** Changes that the chat's next turn proposes. */
export const changesetOf = (
  { chat, spec }: ChatView,
  changes: readonly Change[],
  signature: Pick<Changeset, "author" | "cause">,
): Changeset => ({
  specId: spec.specId,
  baseRevision: spec.revision,
  changes,
  source: sourceOf(chat),
  ...signature,
});

/** The spec that an agent's changes would leave, or what is wrong with them. */
export function tryChanges(
  { chat, spec, graph }: ChatView,
  changes: readonly Change[],
): { readonly spec?: Spec; readonly diff?: Diff; readonly faults: string[] } {
  const said = chat.turns
    .map(({ number }) => wordsAt(chat.turns, number))
    .filter(Boolean)
    .map(quoteFinder);
  const misquotes = changes.flatMap((change, index) => {
    const quote = "quote" in change ? change.quote : undefined;
    if (quote === undefined || (quote.trim() !== "" && said.some((find) => find(quote).length > 0))) return [];
    return `Change ${index + 1}: the person never said ${JSON.stringify(quote)}. Copy their words exactly, or give no quote.`;
  });
  // What is done needs no criteria and is never planned, so it would be a way round every check of a set.
  const ticks = changes.flatMap((change, index) =>
    chat.kind === "interview" && change.op === "edit" && change.done
      ? `Change ${index + 1}: an interview does not mark anything as done.`
      : [],
  );
  const faults = [...misquotes, ...ticks];
  const tried = reopeningDiff(graph, changes, sourceOf(chat));
  if (tried.ok) {
    const { diff } = tried;
    return { spec: { ...withDiff(spec, diff), tasks: tasksAfter(graph, diff, spec.tasks) }, diff, faults };
  }
  return {
    faults: [...faults, ...tried.problems.map(({ index, message, hint }) => `Change ${index + 1}: ${message} ${hint}`)],
  };
}

/** An assistant's turn that is ready to be stored. It is called in the transaction that stores it. */
export type PendingTurn = (db: Database) => TurnBody;
