import * as Effect from "effect/Effect";
import { badInput } from "./cook-error.js";
import type { CookOptions } from "./cook-options.js";
import { preflight } from "./preflight/preflight.js";
import { proposalOf } from "./preflight/proposal.js";
import type { RunSummary } from "./report/run-summary.js";
import { begin } from "./run/begin.js";
import { asRunError } from "./run/conduct.js";
import { startingCommit } from "./run/starting-commit.js";
import { toPromise } from "./to-promise.js";
import { giveTrust } from "./trust/trusted.js";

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
  await toPromise(giveTrust(prepared.whereabouts, prepared.untrusted));

  const { origin } = prepared;
  const starting = origin && startingCommit({ ...prepared, repository: origin.repository }, origin.base);
  const start = starting && (await toPromise(Effect.mapError(starting, asRunError), signal));
  return toPromise(begin(prepared, { fingerprint: proposal.fingerprint, start }, options));
}
