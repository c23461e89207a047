import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Command, Output, SpawnError } from "./command.js";
import { startGroup } from "./process/process-group.js";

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
