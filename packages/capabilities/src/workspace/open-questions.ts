import type { Chat } from "@brunchkit/interview";
import type { HaltChat } from "./halt-chats.js";

/** Something that a person has been asked, and has not answered. */
export type OpenQuestion = { readonly chatId: string; readonly text: string } & (
  | { readonly kind: "halt"; readonly runId: string; readonly unit: string }
  | { readonly kind: "interview" | "side"; readonly specId: string }
);

/** A side chat is always ready for more, so it counts only while it holds a proposal that is open. */
export function questionIn(chat: Chat | HaltChat): OpenQuestion[] {
  const { chatId, turns, waitingFor } = chat;
  const last = turns.at(-1);
  if (waitingFor !== "person" || !last) return [];
  const text = last.kind === "candidates" ? "Which of the candidates do you want?" : last.text;
  if (chat.kind === "halt") return [{ chatId, kind: "halt", runId: chat.runId, unit: chat.unit, text }];
  const { specId, kind, proposals } = chat;
  if (kind === "interview") return [{ chatId, kind, specId, text }];
  return proposals.some(({ state }) => state === "open")
    ? [{ chatId, kind, specId, text: "Do you accept its proposal?" }]
    : [];
}
