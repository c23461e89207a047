import { redact } from "@brunchkit/sandbox/secrets";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { type AgentOptions, loopLimits } from "../agent-options.js";
import type { Agent, AgentSpecError } from "../agent.js";
import { agentOf } from "../program/agent-of.js";
import { agentProgram } from "../program/agent-program.js";
import { secretsIn, withTasks } from "../secrets/secrets.js";
import { runCommandTask } from "./command-task.js";

/** Any program as an agent. */
export const commandAgent = (line: string, options: AgentOptions): Effect.Effect<Agent, AgentSpecError, FileSystem> =>
  Effect.map(agentProgram("command", line, options), (program) =>
    agentOf(
      program,
      { label: `command (${redact(line, secretsIn(options.env))})`, patience: loopLimits(options) },
      (argv, task, attempt) => runCommandTask(argv, task, attempt, withTasks(secretsIn(options.env, task.env), task)),
    ),
  );
