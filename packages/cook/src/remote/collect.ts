import { type GitError, moveRef } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { keptRef } from "../run/names.js";
import type { RunState } from "../run/run-state.js";
import { type Accounts, isWanted } from "./accounts.js";
import type { Receipt } from "./order.js";
import { fetch, listPosted, type Post, push, readParcel } from "./parcels.js";

/** The refs that a run puts on its remote. `tip` lets git see what the remote has, so that a push sends only what is new. */
export const POSTED = {
  tip: "tip",
  order: (order: string): string => `orders/${order}`,
  trial: (order: string): string => `trials/${order}`,
  receipt: (order: string): string => `receipts/${order}`,
};

/** A command line has room for only so many refs. */
const MAX_REFS = 200;

/**
 * Clears the remote of orders that no unit waits for. A receipt that came late, or of a step that was stopped, decides
 * nothing, and the work in it is kept under a ref. With `tip: null` the run leaves nothing else there either.
 */
export function collect(
  post: Post,
  state: RunState,
  { tip, enter }: { readonly tip: string | null; readonly enter?: Accounts["enter"] },
): Effect.Effect<void, GitError> {
  return Effect.gen(function* () {
    const { repository, runId } = post;
    const posted = yield* listPosted(post);
    const changes = new Map<string, string | null>((posted.get(POSTED.tip) ?? null) === tip ? [] : [[POSTED.tip, tip]]);
    for (const [name, commit] of posted) {
      const order = name.split("/")[1];
      if (order === undefined || isWanted(state, order)) continue;
      if (name === POSTED.receipt(order) && !state.orders.get(order)?.taken) {
        yield* fetch(post, name);
        const receipt = yield* readParcel<Receipt>(repository, commit);
        if (receipt.attempt) yield* moveRef(repository, keptRef(runId, receipt.attempt), { to: receipt.attempt });
        if (enter) yield* enter(order, receipt);
      }
      changes.set(name, null);
    }
    for (const rest = [...changes]; rest.length > 0;) yield* push(post, new Map(rest.splice(0, MAX_REFS)));
  });
}
