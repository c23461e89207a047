import { type Agent, type AgentSetupError, type AgentSpecError, createAgent } from "@brunchkit/agent-host";
import type { Plan } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { CookError } from "../cook-error.js";
import type { RunPolicy } from "../cook-options.js";
import type { Role } from "./roles.js";
import type { Settings } from "./settings.js";
import { withStoredKey } from "./stored-key.js";
import type { Whereabouts } from "./whereabouts.js";

/** The agents of a run, each checked and ready. */
export interface Crew {
  readonly of: (role: Role) => Agent;
  readonly label: string;
  /** No model is involved in any role. */
  readonly scripted: boolean;
  readonly warnings: readonly string[];
}

/** The roles that a plan's steps call on. */
export const rolesFor = ({ epics }: Pick<Plan, "epics">): Role[] => [
  "test-writer",
  "code-writer",
  "reviewer",
  ...(epics.some(({ probe, reachability }) => reachability && !probe) ? (["grounder"] as const) : []),
];

/** Makes and checks the agents for some roles. It spends nothing. */
export function hireCrew(
  roles: readonly Role[],
  { policy, settings, whereabouts }: { policy: RunPolicy; settings: Settings; whereabouts: Whereabouts },
  { checked } = { checked: true },
): Effect.Effect<Crew, CookError | AgentSpecError | AgentSetupError, FileSystem> {
  const specOf = (role: Role): string => policy.agents?.[role] ?? policy.agent;
  const options = { cwd: policy.agentDir, env: whereabouts.program.env, prices: settings.prices };
  const specs = [...new Set(roles.map(specOf))];
  const hire = (spec: string): Effect.Effect<Agent, CookError | AgentSpecError | AgentSetupError, FileSystem> =>
    Effect.try({
      try: () => (/^\s*anthropic\s*(:|$)/.test(spec) ? withStoredKey(options.env) : options.env),
      catch: (error) => error as CookError,
    }).pipe(
      Effect.flatMap((env) => createAgent(spec, { ...options, env })),
      Effect.tap(({ check }) => (checked ? check : Effect.void)),
    );
  return Effect.forEach(specs, hire).pipe(
    Effect.map((agents) => {
      const rolesOf = (index: number): string => roles.filter((role) => specOf(role) === specs[index]).join(", ");
      return {
        of: (role) => agents[specs.indexOf(specOf(role))] as Agent,
        label: agents
          .map(({ label }, index) => (agents.length > 1 ? `${label} as ${rolesOf(index)}` : label))
          .join("; "),
        scripted: agents.every(({ scripted }) => scripted),
        warnings: [...new Set(agents.flatMap(({ warnings }) => warnings))],
      };
    }),
  );
}
