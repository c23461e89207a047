import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type AgentOptions, loopLimits } from "../agent-options.js";
import type { Agent, AgentSpecError } from "../agent.js";
import { redact, secretsIn } from "../secrets.js";
import { agentProgram } from "./agent-program.js";
import { runCommandTask } from "./command-task.js";
import { pacedProgram } from "./paced-program.js";

/** Any program as an agent. */
export const commandAgent = (line: string, options: AgentOptions): Effect.Effect<Agent, AgentSpecError, FileSystem> =>
  Effect.map(agentProgram("command", line, options), ({ reads, argv }) => ({
    label: `command (${redact(line, secretsIn(options.env))})`,
    scripted: false,
    reads,
    warnings: [],
    check: Effect.asVoid(argv),
    run: (task) =>
      Effect.flatMap(argv, (found) =>
        pacedProgram({ argv: found, patience: loopLimits(options) }, task, (attempt) =>
          runCommandTask(found, task, attempt, secretsIn(options.env, task.env)),
        ),
      ),
  }));
