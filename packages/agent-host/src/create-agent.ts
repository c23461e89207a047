import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { AgentOptions } from "./agent-options.js";
import { type Agent, AgentSpecError } from "./agent.js";
import { commandAgent } from "./command/command-agent.js";

/** The agent that a spec names: `anthropic[:MODEL]`, `command:COMMAND` or `script:FILE`. Starts and spends nothing. */
export function createAgent(spec: string, options: AgentOptions): Effect.Effect<Agent, AgentSpecError, FileSystem> {
  const [backEnd = "", ...rest] = spec.trim().split(":");
  const argument = rest.length === 0 ? undefined : rest.join(":").trim();
  // The SDK, the schema validator and the YAML parser are slow to load, so each waits until it is asked for.
  switch (backEnd) {
    case "anthropic":
      return Effect.promise(() => import("./anthropic/anthropic-agent.js")).pipe(
        Effect.flatMap(({ anthropicAgent }) => anthropicAgent(argument, options)),
      );
    case "command":
      return commandAgent(argument ?? "", options);
    case "script":
      return Effect.promise(() => import("./script/script-agent.js")).pipe(
        Effect.flatMap(({ scriptAgent }) => scriptAgent(argument ?? "", options)),
      );
    default:
      return Effect.fail(
        new AgentSpecError({
          message: `There is no agent back end ${JSON.stringify(backEnd)}.`,
          hint: "Use anthropic, anthropic:MODEL, command:COMMAND or script:FILE.",
        }),
      );
  }
}
