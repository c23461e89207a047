import type { Chat, ReadyChat } from "@brunchkit/interview";
import { EXIT, type Outcome } from "../outcome.js";
import { renderRule } from "../render/conversation/interview-turn.js";
import { aside, blocks, success, warning } from "../render/conversation/page.js";
import { renderCaptured, renderMentions } from "../render/conversation/recap.js";
import { plural } from "../render/text.js";
import { fillForm } from "./fill-form.js";
import { candidatesForm, type Form, questionForm, summaryForm } from "./forms.js";
import { reviewForm } from "./review-form.js";
import { settleNeeds, submit, type Talk } from "./talk.js";

/** Takes a stored spec's interview from where it stands until it is finished, or the person leaves. */
export async function conductInterview(talk: Talk, specId: string): Promise<Outcome> {
  const { workspace, screen, signal } = talk;
  let chat: Chat = await workspace.call("chat.getPrimary", { specId });
  const { chatId } = chat;
  talk.place = { specId, chatId, next: talk.command(`interview ${specId}`) };
  let shown = (await workspace.call("spec.getStatus", { specId })).revision;

  async function showCaptured(): Promise<void> {
    const { changesets } = await workspace.call("changeset.log", { specId });
    const fresh = changesets.filter(({ revision, author }) => revision > shown && author === "observer");
    screen.print(
      renderCaptured(
        screen,
        fresh.toReversed().flatMap(({ items }) => items),
      ),
    );
    shown = changesets[0]?.revision ?? shown;
  }
  for (;;) {
    const readying = workspace.call("chat.ensureReady", { chatId }, signal) as Promise<ReadyChat>;
    const ready: ReadyChat = await screen.waiting(labelOf(chat), readying).finally(showCaptured);
    if (ready.captureProblem !== undefined)
      screen.print(
        warning(screen, `Your words are kept, but the observer could not capture them. ${ready.captureProblem}`),
      );
    if (ready.kind !== "interview" || ready.waitingFor === "nobody") return ending(talk, specId, "finished");
    const form = formOf(talk, ready);
    screen.block(blocks(renderRule(screen, ready.phase, form.title), form.body, aside(screen, form.hint)));
    const answered = await answer(talk, ready, form);
    if (answered === "quit" || answered === "ended") return ending(talk, specId, answered);
    chat = answered;
  }
}

async function answer(talk: Talk, chat: Chat, form: Form): Promise<Chat | "quit" | "ended"> {
  const { screen, workspace } = talk;
  async function keepUnsent(): Promise<void> {
    const unsent = form.unsent?.();
    if (unsent && typeof (await submit(talk, chat, unsent)) !== "string")
      screen.block(aside(screen, "Your comments are stored. The interviewer reads them when you resume."));
  }
  for (;;) {
    const said = await fillForm(talk, form).catch(async (error: unknown) => {
      await keepUnsent();
      throw error;
    });
    if (typeof said === "string") return (await keepUnsent(), said);
    const stored = await submit(talk, chat, said);
    if (stored === "moved") return workspace.call("chat.getPrimary", { specId: chat.specId });
    if (stored === "refused") continue;
    screen.print(renderMentions(screen, stored, stored.turns.at(-1)));
    if (said.action === "accept") screen.print(success(screen, "Accepted."));
    return stored;
  }
}

function formOf(talk: Talk, chat: Chat): Form {
  const turn = chat.turns.at(-1);
  switch (turn?.kind) {
    case "question":
      return questionForm(talk, turn, chat);
    case "summary":
      return summaryForm(talk, turn);
    case "review":
      return reviewForm(talk, turn, chat);
    case "candidates":
      return candidatesForm(talk, turn, chat);
    default:
      throw new Error(`${chat.chatId} waits for a person, and has asked nothing.`);
  }
}

function labelOf({ turns, waitingFor }: Chat): string {
  const last = turns.at(-1);
  if (waitingFor !== "assistant") return "Catching up";
  const inHaste =
    last?.kind === "response" && (last.action ? last.action === "speed-up" : turns.at(-2)?.kind === "candidates");
  return inHaste ? "Drafting and critiquing candidates" : "The interviewer is thinking";
}

/** A script whose answers ran out must not pass for one that finished. */
export const exitOnLeaving = (how: "quit" | "ended"): Outcome["exit"] =>
  how === "ended" && !process.stdin.isTTY ? EXIT.notDone : EXIT.done;

/** Says how the interview stands, and what to run next. */
export async function ending(talk: Talk, specId: string, how: "finished" | "quit" | "ended"): Promise<Outcome> {
  const { workspace, screen } = talk;
  const inDoubt = await settleNeeds(talk, specId);
  const { phase, revision, items, requirements } = await workspace.call("spec.getStatus", { specId });
  const { chatId } = await workspace.call("chat.getPrimary", { specId });
  const finished = how === "finished";
  const next = talk.command(`${finished ? "serve" : "interview"} ${specId}`);
  screen.block(
    finished
      ? success(
          screen,
          `The interview is finished. ${specId} has ${plural(requirements, "requirement")} among ${plural(items, "item")}.`,
        )
      : "Your answers are kept. To resume:",
  );
  if (finished) screen.block("To build it:");
  screen.print(`  ${next}`);
  const exit = finished ? EXIT.done : exitOnLeaving(how);
  return { exit, json: { ok: exit === EXIT.done, finished, specId, chatId, phase, revision, inDoubt, next } };
}
