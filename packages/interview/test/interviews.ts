import { IDEA } from "../../../tools/testing/notes-interview.js";
import { type ScriptedAnswer, scriptedAsker } from "../../../tools/testing/scripted-asker.js";
import type { Submission } from "../src/chats/submit-response.js";
import type { Agents } from "../src/index.js";
import { opened } from "./stores.js";

/** Short ways to take turns in an interview. By default it has the idea as turn 2. */
export function interview(store = opened(), specId = store.remember(IDEA)) {
  const chatId = store.primaryChat(specId);
  const say = (response: Omit<Submission, "chatId">) => store.submitResponse({ chatId, ...response });
  return {
    store,
    specId,
    chatId,
    say,
    spec: () => store.readSpec(specId),
    chat: () => store.readChat(chatId),
    codes: () => store.readSpec(specId).items.map(({ code }) => code),
    /** Lets the assistant take its turn. */
    ready: async (script: Record<string, readonly ScriptedAnswer[]> = {}, more: Partial<Agents> = {}) => {
      const agents = scriptedAsker(script, more);
      const chat = await store.ensureReady(chatId, agents);
      return { ...chat, last: chat.turns.at(-1), asked: agents.asked, refusals: agents.refusals };
    },
    skipToRequirements: () => (say({ action: "next" }), say({ action: "next" })),
  };
}
