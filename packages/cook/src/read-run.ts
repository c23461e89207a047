import { renderReport } from "./report/report.js";
import { type RunSummary, summarize } from "./report/run-summary.js";
import { isAlive } from "./run/holder.js";
import { loadRun, type RunQuery } from "./run/load-run.js";
import { toPromise } from "./to-promise.js";

/** How a run stands, from its journal. Rejects with a `CookError` if there is no such run. */
export async function readRun(query: RunQuery = {}): Promise<RunSummary> {
  const { state, folder } = await toPromise(loadRun(query));
  return summarize(state, { folder, alive: isAlive(state.started.holder) });
}

/** A run's report: Markdown that is fit for a pull request. */
export async function readReport(query: RunQuery = {}): Promise<{ runId: string; markdown: string }> {
  const { state } = await toPromise(loadRun(query));
  return { runId: state.started.runId, markdown: renderReport(state) };
}
