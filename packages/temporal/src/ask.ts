import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isGrpcServiceError, isRetryableError } from "@temporalio/client";
import { explained, rootOf } from "./explain.js";
import type { Server } from "./server.js";

const PAUSES_MS = [200, 600, 1800];

/**
 * Makes a request that is safe to repeat, and repeats it after a passing fault. The SDK's own retries are turned off:
 * they heed no signal, and one that is due after the connection has closed ends the process.
 */
export function ask<A>(server: Server, signal: AbortSignal, request: () => Promise<A>): Promise<A> {
  // The SDK adds a listener for each poll, and removes none.
  setMaxListeners(0, signal);
  async function attempt([pause, ...rest]: readonly number[]): Promise<A> {
    signal.throwIfAborted();
    try {
      return await server.client.withAbortSignal(signal, request);
    } catch (error) {
      const cause = rootOf(error);
      if (pause === undefined || !isGrpcServiceError(cause) || !isRetryableError(cause)) throw error;
      await sleep(pause, undefined, { signal });
      return attempt(rest);
    }
  }
  return explained(server, attempt(PAUSES_MS));
}
