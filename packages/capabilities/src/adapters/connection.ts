import type { Readable, Writable } from "node:stream";

/** The two ends of a client. Aborting `signal` stops serving it. */
export interface Connection {
  readonly input: Readable;
  readonly output: Writable;
  readonly signal?: AbortSignal | undefined;
}

/** The most that one request may weigh. */
export const MAX_REQUEST_BYTES = 8 << 20;
