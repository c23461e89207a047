import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { AgentOptions } from "../agent-options.js";
import type { Agent, AgentSpecError } from "../agent.js";
import { redact, secretsIn } from "../secrets.js";
import { agentProgram } from "./agent-program.js";
import { runCommandTask } from "./command-task.js";

/** Any program as an agent. */
export const commandAgent = (line: string, options: AgentOptions): Effect.Effect<Agent, AgentSpecError, FileSystem> =>
  Effect.map(agentProgram("command", line, options), ({ reads, argv }) => ({
    label: `command (${redact(line, secretsIn(options.env))})`,
    scripted: false,
    reads,
    warnings: [],
    check: Effect.asVoid(argv),
    run: (task) => Effect.flatMap(argv, (found) => runCommandTask(found, task, secretsIn(options.env, task.env))),
  }));
