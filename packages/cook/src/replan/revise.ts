import type { GitError } from "@brunchkit/git-workspace";
import type { JournalError } from "@brunchkit/interpreter/internal";
import { fingerprintPlan } from "@brunchkit/plan-contract";
import {
  type Answer,
  keptRef,
  type PlanRevised,
  type RunState,
  someOf,
  staleUnits,
} from "@brunchkit/run-state/internal";
import type { HeldRun } from "@brunchkit/run-store/internal";
import * as Effect from "effect/Effect";
import type { Preflight } from "../propose/preflight.js";
import { termsOf } from "../propose/propose.js";
import { keepUnrecorded } from "../resume/reconcile.js";

/** Makes a preflight's plan the run's. No step may be in flight. */
export function recordRevision(
  { repository, recorder }: HeldRun,
  preflight: Preflight,
  {
    edits,
    written,
    source = recorder.state.started.source,
  }: Partial<Pick<PlanRevised, "edits" | "source" | "written">>,
): Effect.Effect<void, GitError | JournalError> {
  return Effect.gen(function* () {
    const { plan } = preflight;
    const { state } = recorder;
    const kept = new Set(plan.slices.map(({ id }) => id));
    const dropped = state.started.plan.slices
      .map(({ id }) => id)
      .filter((id) => !kept.has(id) && state.units.get(id)?.status === "done");
    const { reset, fixes, stillSkipped } = staleUnits(state, plan);
    const standing = state.answers.filter(({ id }) => !state.cancelled.has(id));
    const fingerprint = fingerprintPlan(plan);
    const terms = termsOf(preflight);
    yield* recorder.record([{ type: "plan-revised", plan, fingerprint, source, terms, edits, written, reset, fixes }]);
    yield* keepUnrecorded(repository, state);
    const sayOf = (ids: readonly string[], lead: string): string[] =>
      ids.length > 0 ? [`${lead}: ${someOf(ids, 10)}.`] : [];
    yield* Effect.forEach(
      [
        ...sayOf(dropped, "These are no longer in the plan, and what they landed stays"),
        ...sayOf(stillSkipped, "These have changed and stay skipped; to have one built, give it a new id"),
        ...standing.filter(({ id }) => state.cancelled.has(id)).map((answer) => cancellation(state, answer)),
      ],
      recorder.warn,
    );
  });
}

const cancellation = ({ started }: RunState, { unit, kind, commit }: Answer): string =>
  commit === undefined
    ? `The change of plan cancels your --${kind} of ${unit}, which begins again.`
    : `The change of plan sets aside your fix for ${unit}, which does not land. It is kept at ${keptRef(started.runId, commit)}.`;
