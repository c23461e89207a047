import path from "node:path";
import { decodeText } from "@brunchkit/documents/internal/text";
import { redact } from "@brunchkit/sandbox/internal/secrets";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Predicate from "effect/Predicate";
import { type AgentOutcome, AgentSetupError, type AgentTask } from "../agent.js";
import { readRegularFile } from "../work-folder.js";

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

/** A result, why it cannot be used, or neither if none was given. */
export type GivenResult = Pick<AgentOutcome, "result" | "resultProblem" | "rawResult">;

const NAME = "The result file";
const MAX_MIB = 8;

/** What a program left in its result file, or why that cannot be used. No file is no result. */
export const readResult = (file: string, secrets: readonly string[]): Effect.Effect<GivenResult, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    // We read it unconfined, so a link would let the agent reach a file that is hidden from it.
    if (yield* Effect.isSuccess(fs.readLink(file))) return { resultProblem: `${NAME} is not a regular file.` };
    if (!(yield* fs.exists(file))) return {};
    const text = decodeText(yield* readRegularFile(file, NAME, MAX_MIB));
    return typeof text === "string"
      ? parseResult(text, NAME, secrets)
      : { resultProblem: `${NAME} is not UTF-8 text.` };
  }).pipe(Effect.catchAll(({ message }) => Effect.succeed({ resultProblem: message })));

/** The JSON object in a text, with secrets hidden. `name` says where the text came from. */
export function parseResult(text: string, name: string, secrets: readonly string[]): GivenResult {
  try {
    const value: unknown = JSON.parse(text, (_, part: unknown) =>
      typeof part === "string" ? redact(part, secrets) : part,
    );
    return Predicate.isRecord(value)
      ? { result: value }
      : { resultProblem: `${name} must hold a JSON object.`, rawResult: redact(text, secrets) };
  } catch (error) {
    return {
      resultProblem: `${name} is not valid JSON: ${redact((error as Error).message, secrets)}`,
      rawResult: redact(text, secrets),
    };
  }
}
