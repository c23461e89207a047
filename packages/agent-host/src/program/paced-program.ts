import { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { AgentOutcome, AgentSetupError, AgentTask } from "../agent.js";
import { excerpt, MESSAGE_LENGTH } from "../excerpt.js";
import { outOfTime } from "../pacing/out-of-time.js";
import { paced, RateLimited } from "../pacing/paced.js";
import { type Patience, providerLimit } from "../pacing/provider-limit.js";
import { changedSince } from "./changed-since.js";
import { type TaskFiles, writeTaskFiles } from "./task-files.js";

/** One start of a program on a task. */
export interface ProgramTry {
  readonly files: TaskFiles;
  /** What earlier starts have left of the task's time. */
  readonly leftMs: number;
}

/** The most characters of a program's own words that a pause repeats. */
const REASON_LENGTH = 1000;

/** Starts a program when the budget allows, and again after each rate limit, which pauses every task of that command. */
export const pacedProgram = (
  { argv, patience }: { readonly argv: readonly string[]; readonly patience: Patience },
  task: AgentTask,
  start: (attempt: ProgramTry) => Effect.Effect<AgentOutcome | RateLimited, AgentSetupError, FileSystem>,
): Effect.Effect<AgentOutcome, AgentSetupError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const files = yield* writeTaskFiles(task);
    let leftMs = task.timeoutMs;

    const once = Effect.gen(function* () {
      const startedMs = yield* Clock.currentTimeMillis;
      const answer = yield* start({ files, leftMs });
      if (!(answer instanceof RateLimited)) return answer;
      const takenMs = (yield* Clock.currentTimeMillis) - startedMs;
      // A start that got nothing done is part of the pause: some agents retry for minutes before they give up.
      if (yield* changedSince(task.cwd, startedMs)) leftMs -= takenMs;
      if (leftMs <= 0) return { status: "limit", message: outOfTime(task.timeoutMs) } satisfies AgentOutcome;
      yield* Effect.ignore(fs.remove(files.BRUNCH_RESULT, { recursive: true, force: true }));
      return new RateLimited({ message: excerpt(answer.message, REASON_LENGTH), retryAfterMs: answer.retryAfterMs });
    });
    const limit = providerLimit("program", ...argv);
    return yield* paced<AgentOutcome, AgentSetupError, FileSystem>(
      { task, limit, patience, offTheClock: (wait) => wait },
      once,
    );
  }).pipe(
    Effect.catchTag("Stopped", ({ status, message }) =>
      Effect.succeed({ status, message: excerpt(message, MESSAGE_LENGTH) }),
    ),
  );
