import { openWorkspace, type Workspace, type WorkspaceOptions } from "@brunchkit/capabilities/workspace";
import type { Outcome } from "../../outcome.js";
import type { Session } from "../../terminal/session.js";

export interface AgentFlags extends Pick<WorkspaceOptions, "agent" | "confine"> {
  readonly model?: boolean;
}

/** Runs a command in this folder's workspace. Nothing is classified in the background: a command that wants it waits for it. */
export async function withWorkspace(
  session: Session,
  { agent, confine }: AgentFlags,
  command: (workspace: Workspace) => Promise<Outcome>,
): Promise<Outcome> {
  session.catchSignals();
  const { signal, say: onNews } = session;
  const workspace = await openWorkspace({ agent, confine, signal, onNews, author: "person", reconcile: false });
  return command(workspace).finally(workspace.close);
}
