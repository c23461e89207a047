import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Pacing } from "./paced.js";

/** A time limit whose clock can be stopped. */
export interface Deadline extends Pick<Pacing, "offTheClock"> {
  /** Ends when the time is used up. Run it from the task's start. */
  readonly reached: Effect.Effect<void>;
}

/** Starts the clock of a task that waits for one thing at a time. */
export const startDeadline = (timeoutMs: number): Effect.Effect<Deadline> =>
  Effect.gen(function* () {
    const running = yield* Effect.makeLatch(true);
    let dueMs = (yield* Clock.currentTimeMillis) + timeoutMs;
    let moved = false;

    const reached = Effect.gen(function* () {
      yield* Effect.sleep(timeoutMs);
      for (yield* running.await; moved; yield* running.await) {
        moved = false;
        yield* Effect.sleep(Math.max(0, dueMs - (yield* Clock.currentTimeMillis)));
      }
    });
    const restart = (stoppedMs: number): Effect.Effect<void> =>
      Effect.flatMap(Clock.currentTimeMillis, (now) => {
        dueMs += now - stoppedMs;
        moved = true;
        return running.open;
      });
    const stop = Effect.zipRight(running.close, Clock.currentTimeMillis);
    return { reached, offTheClock: (wait) => Effect.acquireUseRelease(stop, () => wait, restart) };
  });
