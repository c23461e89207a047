import type { Chat, Proposal } from "@brunchkit/interview";
import { EXIT, type Outcome } from "../outcome.js";
import { renderWhole } from "../render/conversation/item-tree.js";
import { aside, legend, lines, paragraph, warning } from "../render/conversation/page.js";
import { glimpse, renderMentions } from "../render/conversation/recap.js";
import { offerProposal, showProposal } from "./offer-proposal.js";
import { readInput } from "./read-input.js";
import { settleNeeds, submit, type Talk } from "./talk.js";

/** A side chat. It has no `chat` until something is said, so that leaving at once stores nothing. */
export interface Side {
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
export async function takeOneTurn(talk: Talk, side: Side, text: string): Promise<Outcome> {
  const { workspace, screen } = talk;
  const { chatId, turns } = await opened(talk, side);
  const chat = (await workspace.call("turn.submitResponse", { chatId, turn: turns.length, text })) as Chat;
  keep(talk, side, chat);
  screen.print(renderMentions(screen, chat, chat.turns.at(-1)));
  await awaitReply(talk, side, chatId);
  return leave(talk, side);
}

export async function converse(talk: Talk, side: Side): Promise<Outcome> {
  const { workspace, screen } = talk;
  const { specId } = side;
  screen.print(aside(screen, `${MODES[side.mode]} Name an item as #R1; /help has more.`));
  let offered = side.chat && (await catchUp(talk, side, side.chat));
  for (;;) {
    const passed = offered && (await offerProposal(talk, offered));
    offered = undefined;
    if (!passed) screen.gap();
    const input = readInput(passed ? passed.line : await screen.ask(`${side.mode} `));
    if (input.kind === "words") offered = await say(talk, side, input.text);
    else if (input.kind === "empty") continue;
    else if (input.name === "quit") return leave(talk, side);
    else if (input.name === "help") screen.block(legend(screen, HELP));
    else if (input.name === "spec") screen.block(renderWhole(screen, await workspace.call("spec.read", { specId })));
    else if (input.name === "ask" || input.name === "edit") {
      side.mode = input.name;
      if (side.chat) await workspace.call("chat.setMode", { chatId: side.chat.chatId, mode: side.mode });
      screen.print(aside(screen, MODES[side.mode], "  "));
    } else if (input.name === "accept" && (offered = openProposal(side.chat))) showProposal(talk, offered);
    else screen.print(warning(screen, `There is no /${input.name} here; see /help.`));
  }
}

async function say(talk: Talk, side: Side, text: string): Promise<Proposal | undefined> {
  const { workspace, screen } = talk;
  const chat = await opened(talk, side);
  const stored = await submit(talk, chat, { text });
  if (stored === "refused") return undefined;
  if (stored === "moved")
    return catchUp(talk, side, (await workspace.call("chat.read", { chatId: chat.chatId })) as Chat);
  keep(talk, side, stored);
  screen.print(renderMentions(screen, stored, stored.turns.at(-1)));
  return awaitReply(talk, side, chat.chatId);
}

/** Shows the end of a chat that has gone on without this terminal, and gets any reply that is due. */
async function catchUp(talk: Talk, side: Side, chat: Chat): Promise<Proposal | undefined> {
  const { screen } = talk;
  keep(talk, side, chat);
  const replied = chat.turns.at(-1)?.kind === "reply";
  const recalled = chat.turns.slice(-RECALLED, replied ? -1 : undefined);
  screen.block(
    lines(
      ...recalled.map(
        (turn) => "text" in turn && glimpse(screen, turn.kind === "response" ? "  You    " : "  Reply  ", turn.text),
      ),
    ),
  );
  return chat.waitingFor === "assistant" ? awaitReply(talk, side, chat.chatId) : showReply(talk, chat);
}

async function awaitReply(talk: Talk, side: Side, chatId: string): Promise<Proposal | undefined> {
  const { workspace, screen, signal } = talk;
  side.chat = (await screen.waiting("Thinking", workspace.call("chat.ensureReady", { chatId }, signal))) as Chat;
  return showReply(talk, side.chat);
}

function showReply(talk: Talk, chat: Chat): Proposal | undefined {
  const { screen } = talk;
  const reply = chat.turns.at(-1);
  if (reply?.kind !== "reply") return undefined;
  screen.print(renderMentions(screen, chat, reply));
  screen.block(paragraph(screen, reply.text));
  const proposal = chat.proposals.find(({ proposalId }) => proposalId === reply.proposalId);
  if (proposal?.state === "open") return (showProposal(talk, proposal), proposal);
  if (proposal) screen.print(aside(screen, `Its ${proposal.proposalId} is ${proposal.state}.`));
  return undefined;
}

const openProposal = (chat: Chat | undefined): Proposal | undefined =>
  chat?.proposals.findLast(({ state }) => state === "open");

const opened = async ({ workspace }: Talk, side: Side): Promise<Chat> =>
  (side.chat ??= await workspace.call("chat.create", { specId: side.specId, mode: side.mode }));

function keep(talk: Talk, side: Side, chat: Chat): void {
  side.chat = chat;
  talk.place = { specId: chat.specId, chatId: chat.chatId, next: talk.command(`chat ${chat.chatId}`) };
}

async function leave(talk: Talk, { specId, chat: known }: Side): Promise<Outcome> {
  const { workspace, screen } = talk;
  if (!known) return { exit: EXIT.done, json: { ok: true, specId, chatId: null } };
  const inDoubt = await settleNeeds(talk, specId);
  const chat = (await workspace.call("chat.read", { chatId: known.chatId })) as Chat;
  const open = openProposal(chat);
  const next = talk.command(`chat ${chat.chatId}${open ? ` --accept ${open.proposalId}` : ""}`);
  screen.block(lines(aside(screen, open ? "Nothing changes until you accept it:" : "To go on:"), `  ${next}`));
  return { exit: EXIT.done, json: { ok: true, ...chat, inDoubt, next } };
}
