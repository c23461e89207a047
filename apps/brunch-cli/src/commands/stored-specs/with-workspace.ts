import { openWorkspace, type Workspace } from "@brunchkit/capabilities/workspace";
import type { Outcome } from "../../outcome.js";
import type { AgentFlags, Session } from "../../terminal/session.js";

export interface ModelFlags extends AgentFlags {
  readonly model?: boolean;
}

/** Runs a command in this folder's workspace. Nothing is classified in the background: a command that wants it waits for it. */
export async function withWorkspace(
  session: Session,
  { agent, confine }: ModelFlags,
  command: (workspace: Workspace) => Promise<Outcome>,
): Promise<Outcome> {
  session.catchSignals();
  const { signal, say: onNews } = session;
  const workspace = await openWorkspace({ agent, confine, signal, onNews, author: "person", reconcile: false });
  return command(workspace).finally(workspace.close);
}
