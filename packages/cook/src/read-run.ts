import path from "node:path";
import * as Effect from "effect/Effect";
import { readInbox } from "./answers/inbox.js";
import { findWhereabouts } from "./preflight/whereabouts.js";
import { renderReport } from "./report/report.js";
import { type RunSummary, summarize } from "./report/run-summary.js";
import { findFollowed, followRun } from "./run/follow-run.js";
import { isHeld } from "./run/hold.js";
import { begunRuns, type RunQuery } from "./run/load-run.js";
import { toPromise } from "./to-promise.js";

/** How a run stands, from its journal. Rejects with a `CookError` if there is no such run. */
export async function readRun(query: RunQuery = {}): Promise<RunSummary> {
  const { state, folder } = await toPromise(findFollowed(query));
  return summarize(state, { folder, alive: isHeld(folder), answered: readInbox(folder).map(({ unit }) => unit) });
}

/** A run's report: Markdown that is fit for a pull request. */
export async function readReport(query: RunQuery = {}): Promise<{ runId: string; markdown: string }> {
  const { state } = await toPromise(findFollowed(query));
  return { runId: state.started.runId, markdown: renderReport(state) };
}

/** One run of a list. One whose journal cannot be read is `damaged`, and has no counts. */
export interface RunListing {
  readonly runId: string;
  readonly status: RunSummary["status"] | "damaged";
  readonly slices?: number;
  readonly landed?: number;
  /** How many units the user skipped, if any. */
  readonly skipped?: number;
  readonly title?: string | undefined;
}

/** The latest runs of a repository or a folder, latest first. */
export function listRuns({
  dir,
  env = process.env,
  limit = 10,
}: Omit<RunQuery, "run"> & { readonly limit?: number } = {}): Promise<RunListing[]> {
  const listing = Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(dir, env);
    return yield* Effect.forEach((yield* begunRuns(whereabouts)).slice(0, limit), (folder) => {
      const runId = path.basename(folder);
      return Effect.match(followRun(folder), {
        onFailure: (): RunListing => ({ runId, status: "damaged" }),
        onSuccess: ({ state }): RunListing => {
          const { status, slices, skips } = summarize(state, { folder, alive: isHeld(folder) });
          const { spec, epics } = state.started.plan;
          return {
            runId,
            status,
            slices: slices.length,
            landed: slices.filter((slice) => slice.status === "done" || slice.landedBefore).length,
            ...(skips && { skipped: skips.length }),
            title: spec?.title ?? epics[0]?.summary,
          };
        },
      });
    });
  });
  return toPromise(listing);
}
