import { redactSecrets } from "@brunchkit/agent-host/prompt";
import type { Environment } from "@brunchkit/sandbox";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as FiberRef from "effect/FiberRef";
import * as Schedule from "effect/Schedule";
import { aborted } from "../../run/aborted.js";
import type { Notes } from "../../steps/kitchen.js";
import type { Courier, News, Ticket } from "../courier.js";
import { byCourier } from "../line.js";
import type { Receipt } from "../order.js";

/** What a worker writes down of one order, in place of the run's journal. */
export interface Notebook extends Notes {
  readonly pages: Pick<Receipt, "spent" | "warnings" | "logs">;
  /** The run's last word on that. While it does not answer, it is no. */
  readonly maySpend: () => boolean;
  /** Tells the run what has been spent, and waits for its answer. */
  readonly report: Effect.Effect<void>;
  /** Reports now and then. Ends, with the reason, once the run no longer wants the order or has gone. */
  readonly untilUnwanted: Effect.Effect<string>;
}

/** Orders share a verifier, whose warnings and commands belong to the one that asked. */
export const currentNotes = FiberRef.unsafeMake<Notes | undefined>(undefined);

/** Once the order's signal aborts, little time is given to telling the run: the receipt holds the same. */
export function openNotebook(
  courier: Courier,
  { runId, order }: Ticket,
  { env, signal }: { readonly env: Environment; readonly signal: AbortSignal },
): Effect.Effect<Notebook> {
  return Effect.map(Deferred.make<string>(), (unwanted) => {
    const [spent, warnings, logs]: [News["spent"][number][], string[], Record<string, string>] = [[], [], {}];
    let [told, maySpend] = [0, false];
    const tell = (pausedUntil?: number): Effect.Effect<void> =>
      Effect.suspend(() => {
        const [from, upTo] = [told, spent.length];
        const news = { runId, order, from, spent: spent.slice(from), pausedUntil };
        return Effect.flatMap(
          byCourier((signal) => courier.tell(news, signal)),
          (leave) => {
            [told, maySpend] = [Math.max(told, upTo), leave.maySpend];
            return leave.wanted ? Effect.void : Deferred.succeed(unwanted, "the run no longer wanted it");
          },
        );
      }).pipe(Effect.retry(Schedule.spaced("1 second")), Effect.orDie);
    const tooLong = Effect.race(
      Effect.sleep(courier.patienceMs / 2),
      Effect.zipRight(aborted(signal), Effect.sleep("2 seconds")),
    );
    // An agent whose last request goes unanswered can still end its turn, and that turn is then not paid for again.
    const report = (pausedUntil?: number): Effect.Effect<void> =>
      Effect.race(
        Effect.interruptible(tell(pausedUntil)),
        Effect.map(Effect.interruptible(tooLong), () => void (maySpend = false)),
      );
    const untilSilent = Effect.timeout(tell(), courier.patienceMs).pipe(
      Effect.delay(courier.patienceMs / 20),
      Effect.forever,
      Effect.orElseSucceed(() => "its worker heard nothing from the run"),
    );
    return {
      pages: { spent, warnings, logs },
      maySpend: () => maySpend,
      report: report(),
      untilUnwanted: Effect.race(Deferred.await(unwanted), untilSilent),
      note: (event) =>
        Effect.suspend(() => {
          if (event.type === "spent") spent.push({ role: event.role, usage: event.usage });
          return report(event.type === "paused" ? event.until : undefined);
        }),
      warn: (message) => Effect.sync(() => void warnings.push(redactSecrets(message, env))),
      log: (file, text) => Effect.sync(() => void (logs[file] = `${logs[file] ?? ""}${redactSecrets(text, env)}`)),
    };
  });
}
