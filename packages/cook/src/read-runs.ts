import type { Plan } from "@brunchkit/plan-contract";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { readInbox } from "./answers/inbox.js";
import { findWhereabouts } from "./preflight/whereabouts.js";
import { type RunSummary, summarize } from "./report/run-summary.js";
import { followRun } from "./run/follow-run.js";
import { isHeld } from "./run/hold.js";
import { begunRuns, type RunQuery } from "./run/load-run.js";
import { toPromise } from "./to-promise.js";

/** A run, with its plan as it now stands. */
export interface PlannedRun {
  readonly run: RunSummary;
  readonly plan: Plan;
}

/** The latest runs in full, latest first. Those that `listRuns` calls damaged are left out. */
export function readRuns({
  dir,
  env = process.env,
  limit = 50,
}: Omit<RunQuery, "run"> & { readonly limit?: number } = {}): Promise<PlannedRun[]> {
  const reading = Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(dir, env);
    const runs = yield* Effect.forEach((yield* begunRuns(whereabouts)).slice(0, limit), (folder) => {
      return Effect.option(
        Effect.map(followRun(folder), ({ state }) => ({
          run: summarize(state, { folder, alive: isHeld(folder), answered: readInbox(folder).map(({ unit }) => unit) }),
          plan: state.started.plan,
        })),
      );
    });
    return runs.flatMap(Option.toArray);
  });
  return toPromise(reading);
}
