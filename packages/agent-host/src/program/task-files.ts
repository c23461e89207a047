import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { AgentSetupError, type AgentTask } from "../agent.js";

/** Where a program finds its brief and leaves its result, by the variables that tell it. */
export interface TaskFiles {
  readonly BRUNCH_TASK: string;
  readonly BRUNCH_RESULT: string;
}

/** Writes the brief to the task's scratch folder. */
export const writeTaskFiles = ({ scratch, brief }: AgentTask): Effect.Effect<TaskFiles, AgentSetupError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const files = { BRUNCH_TASK: path.join(scratch, "task.json"), BRUNCH_RESULT: path.join(scratch, "result.json") };
    yield* Effect.mapError(
      fs.writeFileString(files.BRUNCH_TASK, `${JSON.stringify(brief, null, 2)}\n`),
      ({ message }) =>
        new AgentSetupError({
          code: "task-file-unwritable",
          message: `Cannot write the agent's task file: ${message}`,
          hint: `Check that ${scratch} is writable and that its disk has room.`,
        }),
    );
    return files;
  });
