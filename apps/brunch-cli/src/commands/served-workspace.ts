import { openWorkspace, type Workspace, type WorkspaceOptions } from "@brunchkit/capabilities/workspace";
import { DEFAULT_BUDGET } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import type { Session } from "../terminal/session.js";
import { connect } from "./temporal.js";

export type ServerFlags = Pick<WorkspaceOptions, "agent" | "confine" | "budget" | "research" | "allowLand">;

/** Opens the workspace for another program, which `serve` answers. Stdout is left to its replies. */
export async function servedWorkspace(
  session: Session,
  { budget = DEFAULT_BUDGET, allowLand = false, ...flags }: ServerFlags,
  serve: (workspace: Workspace) => Promise<void>,
): Promise<Outcome> {
  session.catchSignals();
  const { signal, say } = session;
  const workspace = await openWorkspace({ ...flags, budget, allowLand, connect, author: "agent", signal, onNews: say });
  try {
    if (flags.research) await workspace.checkAgent();
    if (process.stdin.isTTY) say("Reading requests from the terminal, one on each line. Ctrl-D ends.");
    await serve(workspace);
  } finally {
    await workspace.close();
  }
  return { exit: signal.aborted ? EXIT.interrupted : EXIT.done };
}
