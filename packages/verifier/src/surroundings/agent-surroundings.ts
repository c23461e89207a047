import type { Confinement, Environment } from "@brunchkit/sandbox/internal";
import type { ConfinePolicy } from "../options.js";
import { openSandbox, type Sandbox } from "./confinement.js";
import { agentEnvironment, toolEnvironment, type Variables } from "./environment.js";

/** What an agent is given of the user's machine. */
export interface AgentSurroundings {
  /** For an agent that is a program of its own. */
  readonly env: Environment;
  /** For the commands that the built-in agent runs. */
  readonly toolEnv: Environment;
  readonly confinement: Confinement | undefined;
}

/** The surroundings of an agent that works outside any worktree. Its task's own folder is still to be added. */
export function agentSurroundings(
  policy: ConfinePolicy | undefined,
  { user, pass }: Omit<Variables, "profiles">,
): AgentSurroundings {
  const variables = { user, pass, profiles: [] };
  const sandbox = policy && openSandbox(policy, variables);
  return {
    ...agentVariables(variables, sandbox),
    confinement: sandbox?.confinement({ side: "agent", credentials: "none" }),
  };
}

export function agentVariables(
  variables: Variables,
  sandbox: Sandbox | undefined,
): Omit<AgentSurroundings, "confinement"> {
  const inside = (env: Environment): Environment => sandbox?.environment(env) ?? env;
  return { env: inside(agentEnvironment(variables)), toolEnv: inside(toolEnvironment(variables)) };
}
