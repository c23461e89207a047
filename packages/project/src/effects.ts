import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { badEnvironment, badInput, type CookError } from "./cook-error.js";

/** The edge between Effect and callers: it rejects with the error itself, or with the signal's reason. */
export async function toPromise<A>(effect: Effect.Effect<A, CookError, FileSystem>, signal?: AbortSignal): Promise<A> {
  signal?.throwIfAborted();
  const exit = await Effect.runPromiseExit(Effect.provide(effect, NodeFileSystem.layer), { signal });
  if (Exit.isSuccess(exit)) return exit.value;
  signal?.throwIfAborted();
  throw Cause.originalError(Cause.squash(exit.cause));
}

/** Ends when a signal aborts. With none, it never does. */
export const aborted = (signal: AbortSignal | undefined): Effect.Effect<void> =>
  Effect.async<void>((resume) => {
    const stop = (): void => resume(Effect.void);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    return Effect.sync(() => signal?.removeEventListener("abort", stop));
  });

/** Fails for something that the user gave. */
export const failOnInput = (...finding: Parameters<typeof badInput>): Effect.Effect<never, CookError> =>
  Effect.fail(badInput(...finding));

/** Fails for something that is wrong with this machine. */
export const failOnEnvironment = (...finding: Parameters<typeof badEnvironment>): Effect.Effect<never, CookError> =>
  Effect.fail(badEnvironment(...finding));
