import { badInput } from "./cook-error.js";
import type { CookOptions } from "./cook-options.js";
import { preflight } from "./preflight/preflight.js";
import { proposalOf } from "./preflight/proposal.js";
import type { RunSummary } from "./report/run-summary.js";
import { begin } from "./run/begin.js";
import { toPromise } from "./to-promise.js";

/**
 * Cooks a plan into a branch. Resolves with the run whether it completed, halted or was interrupted.
 * Rejects with a `CookError` on bad input or a broken environment, and with the signal's reason if that aborts
 * before the run has begun.
 */
export async function cook(options: CookOptions): Promise<RunSummary> {
  const { signal } = options;
  const prepared = await toPromise(preflight(options), signal);
  const proposal = proposalOf(prepared);
  const approved = await options.approve(proposal);
  signal?.throwIfAborted();
  if (!approved)
    throw badInput("not-approved", "The run was not approved, so nothing was run.", "Answer yes, or pass --yes.");

  return toPromise(begin(prepared, proposal, options));
}
