import { expect, test } from "vitest";
import { callTool } from "../../../tools/messages-double/index.js";
import { api, withSpec } from "./open-workspace.js";

test("the words of a question, a summary and a side chat's reply are drafted as they come", async () => {
  const double = await api([
    callTool("submit_turn", { question: { text: "Which values should be exported, and to whom?", why: "Scope." } }),
    callTool("submit_turn", { summary: "One value is exported." }),
    callTool("submit_reply", { text: "It exports a." }),
  ]);
  const drafts: { chatId: string; text: string }[] = [];
  const { call, specId } = await withSpec({}, { ...double.options, onDraft: (draft) => drafts.push(draft) });
  const { chatId } = await call("chat.getPrimary", { specId });
  await call("chat.ensureReady", { chatId });
  expect(drafts[0]).toEqual({ chatId, text: "Which values should b" });
  expect(drafts.at(-1)?.text).toBe("Which values should be exported, and to whom?");

  await call("turn.submitResponse", { chatId, action: "next" });
  await call("chat.ensureReady", { chatId });
  expect(drafts.at(-1)).toEqual({ chatId, text: "One value is exported." });

  const side = await call("chat.create", { specId });
  await call("turn.submitResponse", { chatId: side.chatId, text: "What does it do?" });
  await call("chat.ensureReady", { chatId: side.chatId });
  expect(drafts.at(-1)).toEqual({ chatId: side.chatId, text: "It exports a." });
});
