import { existsSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { badEnvironment, cannotRecord, type CookError, toPromise } from "@brunchkit/project/internal";
import { latestClaim } from "@brunchkit/state-folder/internal";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import { findRun, type RunQuery } from "./find-run.js";

const POLL = Schedule.spaced("300 millis");
const PATIENCE = "60 seconds";

/** A request names the claim that it is for, so one that is left behind never stops a later holder. */
const requestFor = (folder: string, claim: number): string => path.join(folder, "holders", `stop-${claim}`);

/** For the process that holds a run: ends once another has asked it to stop. */
export const stopRequested = (folder: string): Effect.Effect<void> =>
  Effect.suspend(() => {
    const file = requestFor(folder, latestClaim(folder).number);
    return Effect.asVoid(
      Effect.repeat(
        Effect.sync(() => existsSync(file)),
        { until: Boolean, schedule: POLL },
      ),
    );
  });

/** Asks whichever process holds a run to interrupt it, and waits until it has. No signal is sent. */
export function requestStop(query: RunQuery & { readonly signal?: AbortSignal | undefined }): Promise<void> {
  const stopping = Effect.gen(function* () {
    const { folder } = yield* findRun(query);
    const { number, holder } = latestClaim(folder);
    if (!holder) return;
    const file = requestFor(folder, number);
    yield* Effect.acquireRelease(
      Effect.try({
        try: () => writeFileSync(file, ""),
        catch: (error) => cannotRecord(`Cannot ask the run to stop: ${(error as Error).message}`),
      }),
      () => Effect.ignore(Effect.try(() => rmSync(file))),
    );
    const unheeded = (): CookError =>
      badEnvironment(
        "not-stopping",
        `Process ${holder.pid} holds the run, and has not stopped in ${PATIENCE}.`,
        "It may be suspended, or waiting at a prompt. Stop it there, with Ctrl-C.",
      );
    yield* Effect.sync(() => latestClaim(folder)).pipe(
      Effect.repeat({ until: (claim) => !claim.holder || claim.number !== number, schedule: POLL }),
      Effect.timeoutFail({ duration: PATIENCE, onTimeout: unheeded }),
    );
  });
  return toPromise(Effect.scoped(stopping), query.signal);
}
