import { randomUUID } from "node:crypto";
import type { CookOptions, RunSummary } from "@brunchkit/cook";
import { badInput } from "../capability-error.js";
import type { Purse } from "../purse.js";
import type { Context } from "./context.js";

export const running = (runId: string): string => `run ${runId}`;

type Hooks = Pick<CookOptions, "signal" | "onProgress"> & { readonly purse: Purse };

const SPENT = "This workspace has spent its budget.";
const REMEDY = "Start it again, with another --budget if need be.";

/**
 * Starts a run in the background, and resolves once it has begun. Until then the call's own signal stops it, and its
 * errors are the call's. What it spends beyond `paid` comes out of the workspace's purse.
 */
export function launch(
  { background, options: { purse }, signal: call }: Context,
  run: (hooks: Hooks) => Promise<RunSummary>,
  paid = 0,
): Promise<RunSummary> {
  call.throwIfAborted();
  if (!purse.maySpend()) throw badInput("budget", SPENT, REMEDY);
  const name = randomUUID();
  const abort = (): void => background.job(name)?.abort();
  let [counted, isCutOff] = [paid, false];
  // A served run's cost includes its planning, which has by then been counted.
  const own: Purse = { ...purse, spend: (usd) => ((counted += usd), purse.spend(usd)) };
  function charge({ cost: { usd, budget } }: RunSummary): void {
    if (usd === null || usd - counted < 1e-6) return;
    own.spend(usd - counted);
    // At its own budget a run halts by itself, with a question.
    if (purse.maySpend() || usd >= budget) return;
    isCutOff = true;
    abort();
  }
  call.addEventListener("abort", abort);
  return new Promise<RunSummary>((resolve, reject) => {
    let hasBegun = false;
    const seen = (summary: RunSummary): void => {
      if (!hasBegun) background.alias(name, running(summary.runId));
      hasBegun = true;
      charge(summary);
      resolve(summary);
    };
    background.start(name, async (signal) => {
      const ended = run({ signal, purse: own, onProgress: (_, summary) => seen(summary()) });
      ended.then(seen, reject);
      const summary = await ended;
      if (isCutOff && summary.status === "interrupted") throw new Error(`${SPENT} ${REMEDY}`);
      return summary;
    });
  }).finally(() => call.removeEventListener("abort", abort));
}
