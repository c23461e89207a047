import type { Readable, Writable } from "node:stream";
import type { FileFinding } from "@brunchkit/project/internal";
import { CapabilityError } from "../capability-error.js";

/** The two ends of a client. Aborting `signal` stops serving it. */
export interface Connection {
  readonly input: Readable;
  readonly output: Writable;
  readonly signal?: AbortSignal | undefined;
}

/** The most that one request may weigh. */
export const MAX_REQUEST_BYTES = 8 << 20;

/** Why a call failed, as a client is told. `findings` is there when they say more: there are several, or one has a place. */
export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly hint?: string | undefined;
  readonly findings?: readonly FileFinding[] | undefined;
}

export function failureOf(error: unknown, signal?: AbortSignal): Failure {
  if (error instanceof CapabilityError) {
    const { findings } = error;
    const first = findings.find(({ severity }) => severity === "error") ?? findings[0];
    const sayMore = findings.length > 1 || first?.file !== undefined;
    if (first) return { code: first.code, message: first.message, hint: first.hint, ...(sayMore && { findings }) };
  }
  if (signal?.aborted || (error instanceof Error && error.name === "AbortError"))
    return { code: "interrupted", message: "Interrupted." };
  const message = error instanceof Error ? error.message : String(error);
  return { code: "internal-error", message, hint: "This is a fault in Brunch." };
}

/** How a call ended, as a client is told. */
export type Reply = { readonly ok: true; readonly output: object } | { readonly ok: false; readonly error: Failure };

export const replyOf = (call: Promise<object>, signal: AbortSignal | undefined): Promise<Reply> =>
  call.then(
    (output) => ({ ok: true, output }),
    (error: unknown) => ({ ok: false, error: failureOf(error, signal) }),
  );
