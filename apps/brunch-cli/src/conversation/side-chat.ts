import type { Chat, Proposal } from "@brunchkit/interview/internal";
import { EXIT, type Outcome } from "../outcome.js";
import { renderWholeSpec } from "../render/conversation/item-tree.js";
import { aside, legend, paragraph, warning } from "../render/conversation/layout.js";
import { dimLine, renderMentions } from "../render/conversation/recap.js";
import { lines } from "../render/text.js";
import { type Conversation, settleNeeds, submit } from "./conversation.js";
import { offerProposal, showProposal } from "./offer-proposal.js";
import { readInput } from "./read-input.js";

/** A side chat. It has no `chat` until something is said, so that leaving at once stores nothing. */
export interface SideChat {
  readonly specId: string;
  mode: "ask" | "edit";
  chat?: Chat;
}

const HELP = [
  ["#R3", "in a message, shows the agent that item and its neighbours"],
  ["/ask", "only talk about the spec"],
  ["/edit", "let replies propose changes, which wait for your yes"],
  ["/spec", "show the spec"],
  ["/quit", "leave; the chat is kept"],
] as const;

const MODES = { ask: "Ask mode: the spec does not change.", edit: "Edit mode: a reply can propose changes." };
const RECALLED = 4;

/** Says one thing, and prints the reply. A proposal is left open. */
export async function takeOneTurn(conversation: Conversation, side: SideChat, text: string): Promise<Outcome> {
  const { workspace, screen } = conversation;
  const { chatId, turns } = await opened(conversation, side);
  const chat = (await workspace.call("turn.submitResponse", { chatId, turn: turns.length, text })) as Chat;
  keep(conversation, side, chat);
  screen.print(renderMentions(screen, chat, chat.turns.at(-1)));
  await awaitReply(conversation, side, chatId);
  return leave(conversation, side);
}

export async function converse(conversation: Conversation, side: SideChat): Promise<Outcome> {
  const { workspace, screen } = conversation;
  const { specId } = side;
  screen.print(aside(screen, `${MODES[side.mode]} Name an item as #R1; /help has more.`));
  let offered = side.chat && (await catchUp(conversation, side, side.chat));
  for (;;) {
    const passed = offered && (await offerProposal(conversation, offered));
    offered = undefined;
    if (!passed) screen.gap();
    const input = readInput(passed ? passed.line : await screen.ask(`${side.mode} `));
    if (input.kind === "words") offered = await say(conversation, side, input.text);
    else if (input.kind === "empty") continue;
    else if (input.name === "quit") return leave(conversation, side);
    else if (input.name === "help") screen.block(legend(screen, HELP));
    else if (input.name === "spec")
      screen.block(renderWholeSpec(screen, await workspace.call("spec.read", { specId })));
    else if (input.name === "ask" || input.name === "edit") {
      side.mode = input.name;
      if (side.chat) await workspace.call("chat.setMode", { chatId: side.chat.chatId, mode: side.mode });
      screen.print(aside(screen, MODES[side.mode], "  "));
    } else if (input.name === "accept" && (offered = openProposal(side.chat))) showProposal(conversation, offered);
    else screen.print(warning(screen, `There is no /${input.name} here; see /help.`));
  }
}

async function say(conversation: Conversation, side: SideChat, text: string): Promise<Proposal | undefined> {
  const { workspace, screen } = conversation;
  const chat = await opened(conversation, side);
  const stored = await submit(conversation, chat, { text });
  if (stored === "refused") return undefined;
  if (stored === "moved")
    return catchUp(conversation, side, (await workspace.call("chat.read", { chatId: chat.chatId })) as Chat);
  keep(conversation, side, stored);
  screen.print(renderMentions(screen, stored, stored.turns.at(-1)));
  return awaitReply(conversation, side, chat.chatId);
}

/** Shows the end of a chat that has gone on without this terminal, and gets any reply that is due. */
async function catchUp(conversation: Conversation, side: SideChat, chat: Chat): Promise<Proposal | undefined> {
  const { screen } = conversation;
  keep(conversation, side, chat);
  const replied = chat.turns.at(-1)?.kind === "reply";
  const recalled = chat.turns.slice(-RECALLED, replied ? -1 : undefined);
  screen.block(
    lines(
      ...recalled.map(
        (turn) => "text" in turn && dimLine(screen, turn.kind === "response" ? "  You    " : "  Reply  ", turn.text),
      ),
    ),
  );
  return chat.waitingFor === "assistant" ? awaitReply(conversation, side, chat.chatId) : showReply(conversation, chat);
}

async function awaitReply(conversation: Conversation, side: SideChat, chatId: string): Promise<Proposal | undefined> {
  const { workspace, screen, signal } = conversation;
  side.chat = (await screen.waiting("Thinking", workspace.call("chat.ensureReady", { chatId }, signal))) as Chat;
  return showReply(conversation, side.chat);
}

function showReply(conversation: Conversation, chat: Chat): Proposal | undefined {
  const { screen } = conversation;
  const reply = chat.turns.at(-1);
  if (reply?.kind !== "reply") return undefined;
  screen.print(renderMentions(screen, chat, reply));
  screen.block(paragraph(screen, reply.text));
  const proposal = chat.proposals.find(({ proposalId }) => proposalId === reply.proposalId);
  if (proposal?.state === "open") {
    showProposal(conversation, proposal);
    return proposal;
  }
  if (proposal) screen.print(aside(screen, `Its ${proposal.proposalId} is ${proposal.state}.`));
  return undefined;
}

const openProposal = (chat: Chat | undefined): Proposal | undefined =>
  chat?.proposals.findLast(({ state }) => state === "open");

const opened = async ({ workspace }: Conversation, side: SideChat): Promise<Chat> =>
  (side.chat ??= await workspace.call("chat.create", { specId: side.specId, mode: side.mode }));

function keep(conversation: Conversation, side: SideChat, chat: Chat): void {
  side.chat = chat;
  conversation.stored = { specId: chat.specId, chatId: chat.chatId, next: conversation.command(`chat ${chat.chatId}`) };
}

async function leave(conversation: Conversation, { specId, chat: known }: SideChat): Promise<Outcome> {
  const { workspace, screen } = conversation;
  if (!known) return { exit: EXIT.done, json: { ok: true, specId, chatId: null } };
  const inDoubt = await settleNeeds(conversation, specId);
  const chat = (await workspace.call("chat.read", { chatId: known.chatId })) as Chat;
  const open = openProposal(chat);
  const next = conversation.command(`chat ${chat.chatId}${open ? ` --accept ${open.proposalId}` : ""}`);
  screen.block(lines(aside(screen, open ? "Nothing changes until you accept it:" : "To go on:"), `  ${next}`));
  return { exit: EXIT.done, json: { ok: true, ...chat, inDoubt, next } };
}
