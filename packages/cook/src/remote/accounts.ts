import * as Effect from "effect/Effect";
import { maySpend } from "../agents/agent-events.js";
import type { Recorder } from "../run/recorder.js";
import type { RunState } from "../run/run-state.js";
import type { Leave, News } from "./courier.js";
import type { Receipt } from "./order.js";

/** Records what workers tell of their orders, wanted or not: money that a late worker spent is spent all the same. */
export interface Accounts {
  readonly hear: (news: Omit<News, "runId">) => Effect.Effect<Leave>;
  /** Takes a receipt's spend, warnings and logs. */
  readonly enter: (order: string, receipt: Receipt) => Effect.Effect<void>;
}

/** Whether a unit waits for this order. Once it does not, it never will again. */
export const isWanted = ({ orders, units }: RunState, order: string): boolean =>
  units.get(orders.get(order)?.unit ?? "")?.sent?.order === order;

const LOG_NAME = /^(reports\.jsonl|logs\/[^/.][^/]*\/[\w-]+\.log)$/;

export function openAccounts({ state, note, warn, log }: Recorder): Accounts {
  const oneAtATime = Effect.unsafeMakeSemaphore(1).withPermits(1);
  const hear: Accounts["hear"] = ({ order, from, spent, pausedUntil }) =>
    Effect.gen(function* () {
      const { unit, requests } = state.orders.get(order) ?? {};
      if (unit === undefined || requests === undefined) return { wanted: false, maySpend: false };
      for (const { role, usage } of spent.slice(Math.max(0, requests - from)))
        yield* note({ type: "spent", unit, role, usage, order });
      const wanted = isWanted(state, order);
      if (wanted && pausedUntil !== undefined) {
        const message = `Its agent waits until ${new Date(pausedUntil).toISOString()} for the provider to let it go on.`;
        yield* note({ type: "paused", unit, until: pausedUntil, message });
      }
      return { wanted, maySpend: maySpend(state) };
    }).pipe(Effect.uninterruptible, oneAtATime);
  return {
    hear,
    enter: (order, { spent, warnings, logs }) =>
      Effect.gen(function* () {
        yield* hear({ order, from: 0, spent });
        yield* Effect.forEach(warnings, warn);
        for (const [file, text] of Object.entries(logs))
          yield* LOG_NAME.test(file) ? log(file, text) : warn(`A worker's log has a name that is not allowed: ${file}`);
      }),
  };
}
