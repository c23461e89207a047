import { appendTurn, primaryChat, readChat } from "../chats/chats.js";
import { submitResponse } from "../chats/submit-response.js";
import { OPENING } from "../interview/next-question.js";
import type { Database } from "../store/database.js";
import { createSpec } from "./create-spec.js";

/** Keeps an idea as a new spec, whose interview has it for the first answer. No agent is called. */
export const remember = (db: Database, text: string, title?: string): string =>
  db.write(() => {
    const specId = createSpec(db, title);
    const chatId = primaryChat(db, specId);
    appendTurn(db, readChat(db, chatId), OPENING);
    submitResponse(db, { chatId, text });
    return specId;
  });
