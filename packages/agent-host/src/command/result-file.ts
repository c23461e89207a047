import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { AgentOutcome, JsonObject } from "../agent.js";
import { decodeText, readRegularFile, Refusal } from "../work-folder.js";

type Result = Pick<AgentOutcome, "result" | "resultProblem">;

const NAME = "The result file";
const MAX_MIB = 8;

/** What a command agent left in its result file, or why that cannot be used. No file is no result. */
export const readResult = (file: string): Effect.Effect<Result, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    // We read it unconfined, so a link would let the agent reach a file that is hidden from it.
    if (yield* Effect.isSuccess(fs.readLink(file))) return { resultProblem: `${NAME} is not a regular file.` };
    if (!(yield* fs.exists(file))) return {};
    const text = decodeText(yield* readRegularFile(file, NAME, MAX_MIB));
    if (text === undefined) return { resultProblem: `${NAME} is not UTF-8 text.` };
    const value = yield* Effect.try({
      try: (): unknown => JSON.parse(text),
      catch: (error) => new Refusal({ message: `${NAME} is not valid JSON: ${(error as Error).message}` }),
    });
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    return isObject ? { result: value as JsonObject } : { resultProblem: `${NAME} must hold a JSON object.` };
  }).pipe(Effect.catchAll(({ message }) => Effect.succeed({ resultProblem: message })));
