import type { RunSummary, UnitSummary } from "@brunchkit/cook";
import { answer, readRun, type RunQuery } from "@brunchkit/run-store";
import { readRuns } from "@brunchkit/run-store/internal";
import type { Submission } from "@brunchkit/interview/internal";
import { badInput } from "../capability-error.js";

/** A halted unit's question, as a chat. It lives in the run's journal, and is there for as long as the halt is. */
export interface HaltChat {
  readonly chatId: string;
  readonly kind: "halt";
  readonly runId: string;
  readonly unit: string;
  readonly waitingFor: "person" | "nobody";
  readonly turns: readonly ({
    readonly number: 1;
    readonly at: number;
    readonly kind: "halt";
    readonly text: string;
  } & Pick<UnitSummary, "reason" | "happened" | "tried">)[];
}

type Where = Omit<RunQuery, "run">;

export const isHaltChat = (chatId: string): boolean => chatId.startsWith("halt:");

const chatsOf = ({ runId, slices, epics, finalCheck }: RunSummary): HaltChat[] =>
  [...slices, ...epics, finalCheck].flatMap(({ id, question, answered, since, reason, happened, tried }) =>
    question === undefined
      ? []
      : {
          chatId: `halt:${runId}:${id}`,
          kind: "halt",
          runId,
          unit: id,
          waitingFor: answered ? "nobody" : "person",
          turns: [{ number: 1, at: since, kind: "halt", text: question, reason, happened, tried }],
        },
  );

export const listHaltChats = async (where: Where): Promise<HaltChat[]> =>
  (await readRuns(where)).flatMap(({ run }) => chatsOf(run));

export async function readHaltChat(where: Where, chatId: string): Promise<HaltChat> {
  const chat = chatsOf(await readRun({ ...where, run: chatId.split(":")[1] || chatId })).find(
    (each) => each.chatId === chatId,
  );
  if (chat) return chat;
  throw badInput(
    "unknown-chat",
    `There is no chat ${JSON.stringify(chatId)}.`,
    "A halt's chat ends once it is answered and the run goes on.",
  );
}

/** Answering here is `brunch answer`. */
export async function answerHaltChat(
  where: Where,
  { chatId, turn, text, option, action, comments }: Submission,
): Promise<HaltChat> {
  const chat = await readHaltChat(where, chatId);
  if (turn !== undefined && turn !== chat.turns.length)
    throw badInput("stale-turn", `The answer is to turn ${turn}, and ${chatId} is at turn 1.`, "Read the chat again.");
  if (option !== undefined || action !== undefined || comments !== undefined)
    throw badInput(
      "bad-response",
      "A halt's chat takes only text.",
      "To skip the unit, or to bring a fix, use run.answer.",
    );
  await answer({ ...where, run: chat.runId, unit: chat.unit, text });
  return { ...chat, waitingFor: "nobody" };
}
