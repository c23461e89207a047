import { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Agent, AgentOutcome, AgentSetupError, AgentTask } from "../agent.js";
import { excerpt, MESSAGE_LENGTH } from "../excerpt.js";
import { paced, RateLimited } from "../pacing/paced.js";
import { providerLimit, type RateLimitWaits } from "../pacing/provider-limit.js";
import { outOfTime } from "../pacing/task-limits.js";
import { changedSince } from "../work-folder.js";
import type { AgentProgram } from "./agent-program.js";
import { type TaskFiles, writeTaskFiles } from "./task-files.js";

/** An agent that starts a program for each task. `start` is how its back end talks to that program. */
export const agentFromProgram = (
  { reads, argv }: AgentProgram,
  { label, waits }: { readonly label: string; readonly waits: RateLimitWaits },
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
      pacedProgram({ argv: found, waits }, task, (attempt) => start(found, task, attempt)),
    ),
});

/** One start of a program on a task. */
export interface ProgramTry {
  readonly files: TaskFiles;
  /** What earlier starts have left of the task's time. */
  readonly leftMs: number;
}

/** The most characters of a program's own words that a pause repeats. */
const REASON_LENGTH = 1000;

/** Starts a program when the budget allows, and again after each rate limit, which pauses every task of that command. */
const pacedProgram = (
  { argv, waits }: { readonly argv: readonly string[]; readonly waits: RateLimitWaits },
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
      { task, limit, waits, offTheClock: (wait) => wait },
      once,
    );
  }).pipe(
    Effect.catchTag("Stopped", ({ status, message }) =>
      Effect.succeed({ status, message: excerpt(message, MESSAGE_LENGTH) }),
    ),
  );
