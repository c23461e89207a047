import type { RunSummary } from "@brunchkit/cook";
import {
  type ApprovePush,
  openPullRequest,
  type PullRequestResult,
  wishForPullRequest,
  type WishOptions,
} from "@brunchkit/cook/internal";
import { CapabilityError, rethrow, translated } from "./capability-error.js";

/** `--pr`, for whatever starts or revises a run. */
export interface PrChoices extends Omit<WishOptions, "approvePush" | "revising"> {
  /** Pushes the result, and opens its pull request. The run keeps this wish, for `carryOn`. */
  readonly pr?: boolean | undefined;
  /** Asked before the work begins. By default a push is allowed only if it has no cautions. */
  readonly approvePush?: ApprovePush | undefined;
}

/** How a run's pull request went, if it was to have one and has just completed. */
export interface WithPr {
  readonly pr?: PullRequestResult | undefined;
}

/** The answer where nobody is asked. */
export const onlyTheRun: ApprovePush = ({ cautions }) => cautions.length === 0;

/** Does some work. With `pr`, it first finds what would stop a pull request, and at the end opens one. */
export async function endingInPr<Run extends RunSummary>(
  options: PrChoices & Pick<WishOptions, "revising">,
  work: (toPr: RunSummary["toPr"]) => Promise<Run>,
): Promise<Run & WithPr> {
  if (!options.pr) return work(undefined);
  const toPr = await wishForPullRequest({ ...options, approvePush: options.approvePush ?? onlyTheRun }).catch(rethrow);
  const run = await work(toPr);
  return run.status === "completed" ? openAsWished({ ...run, toPr }, options) : run;
}

/** Opens the pull request that a completed run was to end in. A failure is part of the result, which still has the run. */
export async function openAsWished<Run extends RunSummary>(
  run: Run,
  { dir, env, signal }: Pick<PrChoices, "dir" | "env" | "signal">,
): Promise<Run & WithPr> {
  const { runId, toPr } = run;
  const where = { run: runId, branch: toPr?.branch, base: toPr?.base };
  try {
    const pr = await openPullRequest({ dir, env, signal, ...where, agreed: toPr, approve: onlyTheRun });
    return {
      ...run,
      pr,
      ...(pr.ok && { pushed: { remote: pr.remote, branch: pr.branch, base: pr.base, url: pr.url } }),
    };
  } catch (thrown) {
    const error = translated(thrown);
    if (!(error instanceof CapabilityError)) throw error;
    return { ...run, pr: { ok: false, runId, findings: error.findings } };
  }
}
