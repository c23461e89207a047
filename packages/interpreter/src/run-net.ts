import type { Marking, Net } from "@brunchkit/petri-net";
import type { NetEvent } from "@brunchkit/petri-net/internal";
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { interpret, type StepEnd } from "./interpret.js";
import { openJournal } from "./journal.js";
import type { StepCall } from "./replay.js";

/** What `runNet` needs. */
export interface RunNetOptions {
  readonly net: Net;
  /** The journal's file. If it already holds events of this net, the run carries on from them. */
  readonly journal: string;
  /** Does a step, and should stop when its signal aborts. */
  readonly handle: (call: StepCall, signal: AbortSignal) => Promise<StepEnd>;
  readonly signal?: AbortSignal;
}

/** Runs a net to its end with a durable journal. Rejects with what a step threw, or with the signal's reason. */
export async function runNet({ net, journal, handle, signal }: RunNetOptions): Promise<Marking> {
  signal?.throwIfAborted();
  const program = Effect.flatMap(openJournal<NetEvent>(journal), ({ history, append }) =>
    interpret<unknown, unknown, never>({
      net,
      history,
      record: append,
      handle: (call) => Effect.tryPromise({ try: (stop) => handle(call, stop), catch: (error) => error }),
    }),
  );
  const exit = await Effect.runPromiseExit(Effect.provide(Effect.scoped(program), NodeFileSystem.layer), { signal });
  if (Exit.isSuccess(exit)) return exit.value;
  signal?.throwIfAborted();
  throw Cause.squash(exit.cause);
}
