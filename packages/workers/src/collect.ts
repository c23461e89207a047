import { isDeepStrictEqual } from "node:util";
import type { GitError } from "@brunchkit/git-workspace";
import { moveRef } from "@brunchkit/git-workspace/internal";
import { keptRef, type RunState, type Workers } from "@brunchkit/run-state/internal";
import type { HeldRun } from "@brunchkit/run-store/internal";
import * as Effect from "effect/Effect";
import type { Receipt } from "./order.js";
import { fetchRef, listRemoteRefs, pushRefs, readJsonCommit, REMOTE_REFS, type RunRemote } from "./remote.js";
import { isWanted, openWorkerRecords, type WorkerRecords } from "./worker-records.js";

/** A command line has room for only so many refs. */
const MAX_REFS = 200;

/**
 * Clears the remote of orders that no unit waits for. A receipt that came late, or of a step that was stopped, decides
 * nothing, and the work in it is kept under a ref. With `tip: null` the run leaves nothing else there either.
 */
export function collect(
  runRemote: RunRemote,
  state: RunState,
  { tip, enter }: { readonly tip: string | null; readonly enter?: WorkerRecords["enter"] },
): Effect.Effect<void, GitError> {
  return Effect.gen(function* () {
    const { repository, runId } = runRemote;
    const onRemote = yield* listRemoteRefs(runRemote);
    const changes = new Map<string, string | null>(
      (onRemote.get(REMOTE_REFS.tip) ?? null) === tip ? [] : [[REMOTE_REFS.tip, tip]],
    );
    for (const [name, commit] of onRemote) {
      const order = name.split("/")[1];
      if (order === undefined || isWanted(state, order)) continue;
      if (name === REMOTE_REFS.receipt(order) && !state.orders.get(order)?.taken) {
        yield* fetchRef(runRemote, name);
        const receipt = yield* readJsonCommit<Receipt>(repository, commit);
        if (receipt.attempt) yield* moveRef(repository, keptRef(runId, receipt.attempt), { to: receipt.attempt });
        if (enter) yield* enter(order, receipt);
      }
      changes.set(name, null);
    }
    for (const rest = [...changes]; rest.length > 0;) yield* pushRefs(runRemote, new Map(rest.splice(0, MAX_REFS)));
  });
}

/** For a run that goes on here, or with other workers: gives up its orders, and takes in what was made of them. */
export function leaveWorkers({ repository, recorder }: HeldRun, next: Workers | undefined): Effect.Effect<void> {
  return Effect.gen(function* () {
    const { state, note, warn } = recorder;
    const { runId, policy } = state.started;
    if (!policy.workers || isDeepStrictEqual(policy.workers, next)) return;
    for (const { id, sent } of state.units.values()) if (sent) yield* note({ type: "withdrawn", unit: id });
    const { remote } = policy.workers;
    yield* Effect.catchAll(
      collect({ repository, remote, runId }, state, { tip: null, enter: openWorkerRecords(recorder).enter }),
      ({ message }) =>
        warn(`What workers left on ${remote} could not be fetched; \`brunch clean\` tries again. ${message}`),
    );
  });
}
