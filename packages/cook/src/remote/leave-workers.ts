import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import type { Workers } from "../cook-options.js";
import type { Held } from "../run/conduct.js";
import { openAccounts } from "./accounts.js";
import { collect } from "./collect.js";

/** For a run that goes on here, or with other workers: gives up its orders, and takes in what was made of them. */
export function leaveWorkers({ repository, recorder }: Held, next: Workers | undefined): Effect.Effect<void> {
  return Effect.gen(function* () {
    const { state, note, warn } = recorder;
    const { runId, policy } = state.started;
    if (!policy.workers || isDeepStrictEqual(policy.workers, next)) return;
    for (const { id, sent } of state.units.values()) if (sent) yield* note({ type: "withdrawn", unit: id });
    const { remote } = policy.workers;
    yield* Effect.catchAll(
      collect({ repository, remote, runId }, state, { tip: null, enter: openAccounts(recorder).enter }),
      ({ message }) =>
        warn(`What workers left on ${remote} could not be fetched; \`brunch clean\` tries again. ${message}`),
    );
  });
}
