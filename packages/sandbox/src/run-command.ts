import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type { BoundedCommand, CommandResult, SpawnError } from "./command.js";
import { startCommand } from "./start-command.js";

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
