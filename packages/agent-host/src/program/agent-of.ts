import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Agent, AgentOutcome, AgentSetupError, AgentTask } from "../agent.js";
import type { RateLimited } from "../pacing/paced.js";
import type { Patience } from "../pacing/provider-limit.js";
import type { AgentProgram } from "./agent-program.js";
import { pacedProgram, type ProgramTry } from "./paced-program.js";

/** An agent that starts a program for each task. `start` is how its back end talks to that program. */
export const agentOf = (
  { reads, argv }: AgentProgram,
  { label, patience }: { readonly label: string; readonly patience: Patience },
  start: (
    argv: readonly string[],
    task: AgentTask,
    attempt: ProgramTry,
  ) => Effect.Effect<AgentOutcome | RateLimited, AgentSetupError, FileSystem>,
): Agent => ({
  label,
  scripted: false,
  reads,
  warnings: [],
  check: Effect.asVoid(argv),
  run: (task) =>
    Effect.flatMap(argv, (found) =>
      pacedProgram({ argv: found, patience }, task, (attempt) => start(found, task, attempt)),
    ),
});
