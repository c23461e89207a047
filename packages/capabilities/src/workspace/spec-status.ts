import type { PlannedRun } from "@brunchkit/cook";
import type { Phase, SpecListing, StaleSlice } from "@brunchkit/interview";
import { planKey } from "../specs/stored-specs.js";
import type { Context } from "./context.js";
import { reconciling } from "./reconcile-later.js";

/** How a stored spec stands. `reason` says why, in a clause. */
export interface SpecStatus extends SpecListing {
  readonly state: "draft" | "ready" | "cooking" | "blocked" | "done";
  readonly reason: string;
  /** Of its interview, if it has one. */
  readonly phase: Phase | null;
  readonly needs: number;
  /** Its latest run. */
  readonly runId: string | null;
  /** Those of that run, or of a later plan. */
  readonly staleSlices: readonly StaleSlice[];
  /** Whether this process is classifying its needs, and why it last could not. */
  readonly reconciler: { readonly busy: boolean; readonly problem?: string | undefined };
}

export function statusOf(
  { store, background }: Context,
  listing: SpecListing,
  runs: readonly (PlannedRun & { key: string })[],
): SpecStatus {
  const { specId } = listing;
  const plannings = store().planningsOf(specId);
  const cooked = runs.find(({ key }) => plannings.some((planning) => planning.key === key));
  const cookedFrom = plannings.find(({ key }) => key === cooked?.key);
  const [latest] = plannings;
  const slices = cooked && latest === cookedFrom ? cooked.plan.slices : latest?.slices;
  const { busy = false, problem } = background.job(reconciling(specId)) ?? {};
  const facts = {
    ...listing,
    phase:
      store()
        .listChats(specId)
        .find((chat) => chat.kind === "interview")?.phase ?? null,
    needs: store().openNeeds(specId).length,
    runId: cooked?.run.runId ?? null,
    staleSlices: latest && slices ? store().staleSlices(specId, { ...latest, slices }) : [],
    reconciler: { busy, problem },
  };
  const [state, reason] = stateOf(facts, cooked?.run.status, cookedFrom?.revision);
  return { ...facts, state, reason };
}

export const withKeys = (runs: readonly PlannedRun[]): (PlannedRun & { key: string })[] =>
  runs.map((each) => ({ ...each, key: planKey(each.plan) }));

function stateOf(
  { phase, needs, requirements, revision, runId }: Omit<SpecStatus, "state" | "reason">,
  run: PlannedRun["run"]["status"] | undefined,
  cookedRevision: number | undefined,
): [SpecStatus["state"], string] {
  if (run === "running") return ["cooking", `the run ${runId} is going`];
  if (run === "halted" || run === "interrupted")
    return ["blocked", `the run ${runId} ${run === "halted" ? "has halted" : "was interrupted"}`];
  if (run === "completed" && cookedRevision === revision) return ["done", `the run ${runId} completed`];
  if (phase !== null && phase !== "done") return ["draft", `its interview is at ${phase}`];
  if (requirements === 0) return ["draft", "it has no requirement"];
  if (needs > 0) return ["draft", `${needs} ${needs === 1 ? "need is" : "needs are"} open`];
  return ["ready", run === "completed" ? `it has changed since the run ${runId}` : "it can be served"];
}
