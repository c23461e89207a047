import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type * as Scope from "effect/Scope";
import type { BoundedCommand, Command, CommandResult, Output, SpawnError } from "./command.js";
import { startGroup } from "./process/process-group.js";

/** Runs a command to its end or its deadline. However it ends, so does everything in its process group. */
export function runCommand(command: BoundedCommand): Effect.Effect<CommandResult, SpawnError> {
  return Effect.gen(function* () {
    const running = yield* startCommand(command);
    // Interruptible, so that the deadline also holds for a command run from a finalizer.
    const exit = yield* Effect.timeoutOption(Effect.interruptible(running.exit), command.timeoutMs);
    return { running, exit };
  }).pipe(
    Effect.scoped,
    Effect.map(({ running, exit }) => ({
      ...running.output(),
      exitCode: Option.getOrNull(exit),
      timedOut: Option.isNone(exit),
    })),
  );
}

/** A command that is running. */
export interface RunningCommand {
  /** Waits for the command itself to exit. Null when a signal ended it. */
  readonly exit: Effect.Effect<number | null>;
  /** What it has printed so far; complete once the scope has closed. */
  readonly output: () => Output;
}

/** Starts a command in a process group of its own. Closing the scope ends the whole group. */
export function startCommand(command: Command): Effect.Effect<RunningCommand, SpawnError, Scope.Scope> {
  return Effect.map(startGroup(command, "given"), ({ exited, output }) => ({
    exit: Deferred.await(exited),
    output,
  }));
}
