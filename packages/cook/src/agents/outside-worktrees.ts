import type { AgentTask } from "@brunchkit/agent-host";
import { secretsOf, spellingsOf } from "@brunchkit/sandbox/secrets";
import { agentSurroundings, type ConfinePolicy } from "@brunchkit/verifier";
import type { Settings } from "../preflight/settings.js";
import type { Whereabouts } from "../preflight/whereabouts.js";

/** What an agent is given where it has no worktree, as when it plans. Its task's own folder is still to be added. */
export type OutsideWorktrees = Pick<AgentTask, "env" | "toolEnv" | "secrets" | "confinement" | "timeoutMs">;

export function outsideWorktrees(parts: {
  readonly whereabouts: Whereabouts;
  readonly settings: Settings;
  readonly confine: ConfinePolicy | undefined;
}): OutsideWorktrees {
  const { env, timeoutsMs } = parts.settings;
  const user = parts.whereabouts.program.env;
  return {
    ...agentSurroundings(parts.confine, { user, pass: env.pass }),
    secrets: spellingsOf(secretsOf(user)).map(({ value }) => value),
    timeoutMs: timeoutsMs.agent,
  };
}
