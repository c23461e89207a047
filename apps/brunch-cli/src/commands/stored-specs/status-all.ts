import type { OutputOf, Workspace } from "@brunchkit/capabilities/workspace";
import { EXIT, type Outcome } from "../../outcome.js";
import { type Question, renderOverview } from "../../render/stored-specs/overview.js";
import type { Session } from "../../terminal/session.js";
import { withWorkspace } from "./with-workspace.js";

/** As far back as a spec's runs are known. */
const RUNS = 50;

export const statusAll = (session: Session): Promise<Outcome> =>
  withWorkspace(session, {}, async (workspace) => {
    const { call } = workspace;
    const { specs } = await call("spec.list", {});
    const owned = new Set(specs.flatMap(({ runIds }) => runIds));
    const runs = (await call("run.list", { limit: RUNS })).runs.filter(({ runId }) => !owned.has(runId));
    const { chats } = await call("chat.list", {});
    const questions = (await Promise.all(chats.map((chat) => questionIn(workspace, chat)))).flat();
    const overview = { specs, runs, questions };
    return { exit: EXIT.done, json: overview, text: renderOverview(overview, session.outColors) };
  });

/** A side chat is always ready for more, so it counts only while it holds a proposal that is open. */
async function questionIn({ call }: Workspace, head: OutputOf<"chat.list">["chats"][number]): Promise<Question[]> {
  const chat = head.kind === "halt" ? head : await call("chat.read", { chatId: head.chatId });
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
