import type { Chat } from "@brunchkit/interview";
import { answerHalt } from "../conversation/halt-chat.js";
import { acceptProposal, showProposal } from "../conversation/offer-proposal.js";
import { converse, type Side, takeOneTurn } from "../conversation/side-chat.js";
import { hold, settleNeeds, type Talk, type TalkFlags } from "../conversation/talk.js";
import { EXIT, type Outcome } from "../outcome.js";
import { renderChatList } from "../render/conversation/chat-list.js";
import { aside, paragraph } from "../render/conversation/page.js";
import type { Session } from "../terminal/session.js";
import { usageError } from "../usage-error.js";
import { resumeInterview } from "./interview.js";

export interface ChatFlags extends TalkFlags {
  readonly edit?: boolean;
  readonly accept?: string;
}

interface Request extends ChatFlags {
  readonly target: string | undefined;
  readonly message: string | undefined;
}

export const chatCommand = (session: Session, request: Request): Promise<Outcome> =>
  hold(session, request, async (talk) => {
    const { workspace } = talk;
    const { target, message, edit, accept } = request;
    if (message?.trim() === "") throw usageError("bad-usage", "The message is empty.", "Leave it out to converse.");
    if (accept !== undefined) return acceptFrom(talk, accept, request);
    if (target === undefined && edit)
      throw usageError("bad-usage", "--edit needs a spec or a chat.", "Try `brunch chat spec-1 --edit`.");
    if (target === undefined) return list(talk);
    if (target.startsWith("spec-")) return sideChat(talk, { specId: target, mode: "ask" }, request);
    if (!/^(chat-|halt:)/.test(target))
      throw usageError(
        "unknown-chat",
        `${JSON.stringify(target)} is not the id of a spec or a chat.`,
        "The id comes first, then the message. `brunch chat` lists the chats.",
      );
    const chat = await workspace.call("chat.read", { chatId: target });
    if (chat.kind === "side") return sideChat(talk, { specId: chat.specId, mode: chat.mode, chat }, request);
    if (edit)
      throw usageError(
        "not-a-side-chat",
        `${target} is no side chat, and has no edit mode.`,
        "Drop --edit, or name a spec.",
      );
    if (chat.kind === "halt") return answerHalt(talk, chat, message);
    return resumeInterview(message === undefined ? talk : answering(talk, chat, message), chat.specId);
  });

async function list({ workspace, screen }: Talk): Promise<Outcome> {
  const [{ chats }, { specs }] = await Promise.all([workspace.call("chat.list", {}), workspace.call("spec.list", {})]);
  return { exit: EXIT.done, json: { ok: true, chats }, text: renderChatList(screen, chats, specs) };
}

async function sideChat(talk: Talk, side: Side, { message, edit }: Request): Promise<Outcome> {
  const { workspace, screen } = talk;
  const { specId, chat } = side;
  const { title } = await workspace.call("spec.getStatus", { specId });
  const agent = await workspace.checkAgent();
  if (edit) side.mode = "edit";
  if (edit && chat) await workspace.call("chat.setMode", { chatId: chat.chatId, mode: "edit" });
  if (message !== undefined) return takeOneTurn(talk, side, message);
  screen.print(
    paragraph(screen, `${chat?.chatId ?? "A side chat"} about ${specId}${title ? `: ${title}` : ""}`, {
      style: screen.colors.bold,
    }),
  );
  screen.print(aside(screen, `Agent: ${agent}`));
  return converse(talk, side);
}

/** A conversation in which the person says one thing and leaves. */
function answering(talk: Talk, { chatId, specId, waitingFor }: Chat, message: string): Talk {
  if (waitingFor !== "person")
    throw usageError(
      "no-question",
      `${chatId} has no open question, so the message was not stored.`,
      `\`brunch interview ${specId}\` says how it stands.`,
    );
  const script = [message];
  const { screen } = talk;
  function ask(): Promise<string> {
    const line = script.shift();
    if (line !== undefined) screen.print(paragraph(screen, line, { lead: "› " }));
    return Promise.resolve(line ?? "/quit");
  }
  return Object.assign(talk, { screen: { ...screen, ask } });
}

/** An interview's proposals are left to the interview, whose phase moves with them. */
async function acceptFrom(talk: Talk, proposalId: string, { target, message }: Request): Promise<Outcome> {
  const { workspace } = talk;
  if (message !== undefined) throw usageError("bad-usage", "--accept takes no message.", "Do one, and then the other.");
  for (const head of (await workspace.call("chat.list", {})).chats) {
    if (head.kind !== "side" || ![undefined, head.chatId, head.specId].includes(target)) continue;
    const { proposals } = (await workspace.call("chat.read", { chatId: head.chatId })) as Chat;
    const proposal = proposals.find((each) => each.proposalId === proposalId);
    if (!proposal) continue;
    if (proposal.state === "open") showProposal(talk, proposal);
    const applied = await acceptProposal(talk, proposalId);
    return { exit: EXIT.done, json: { ok: true, ...applied, inDoubt: await settleNeeds(talk, head.specId) } };
  }
  throw usageError(
    "unknown-proposal",
    `No side chat${target === undefined ? "" : ` of ${target}`} has made ${JSON.stringify(proposalId)}.`,
    "Correct the id. An interview's proposals are accepted in `brunch interview`.",
  );
}
