import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { probeApp } from "./probe-app.js";
import type { ProbeOptions, ProbeResult, ProbeSpec } from "./probe-spec.js";

/** Boots an app, requests its feature and ends it. Aborting ends the app, and then rejects with the signal's reason. */
export async function probe(
  spec: ProbeSpec,
  { signal, ...options }: ProbeOptions & { readonly signal?: AbortSignal | undefined },
): Promise<ProbeResult> {
  signal?.throwIfAborted();
  const exit = await Effect.runPromiseExit(probeApp(spec, options), { signal });
  if (Exit.isSuccess(exit)) return exit.value;
  signal?.throwIfAborted();
  throw Cause.squash(exit.cause);
}
