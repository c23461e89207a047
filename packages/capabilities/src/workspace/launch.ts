import { randomUUID } from "node:crypto";
import type { CookOptions, RunSummary } from "@brunchkit/cook";
import type { Context } from "./context.js";

export const running = (runId: string): string => `run ${runId}`;

/** Starts a run in the background, and resolves once it has begun. Until then the call's own signal stops it, and its errors are the call's. */
export function launch(
  { background, signal: call }: Context,
  run: (hooks: Pick<CookOptions, "signal" | "onProgress">) => Promise<RunSummary>,
): Promise<RunSummary> {
  const name = randomUUID();
  const abort = (): void => background.job(name)?.abort();
  call.addEventListener("abort", abort);
  return new Promise<RunSummary>((resolve, reject) => {
    let hasBegun = false;
    const begun = (summary: RunSummary): void => {
      if (!hasBegun) background.alias(name, running(summary.runId));
      hasBegun = true;
      resolve(summary);
    };
    background.start(name, (signal) => {
      const ended = run({ signal, onProgress: (_, summary) => void (hasBegun || begun(summary())) });
      ended.then(begun, reject);
      return ended;
    });
  }).finally(() => call.removeEventListener("abort", abort));
}
