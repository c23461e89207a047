import * as Effect from "effect/Effect";

/** Ends when a signal aborts. With none, it never does. */
export const aborted = (signal: AbortSignal | undefined): Effect.Effect<void> =>
  Effect.async<void>((resume) => {
    const stop = (): void => resume(Effect.void);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    return Effect.sync(() => signal?.removeEventListener("abort", stop));
  });
