import type { GitError } from "@brunchkit/git-workspace";
import type { JournalError } from "@brunchkit/interpreter";
import { fingerprintPlan } from "@brunchkit/plan-contract";
import * as Effect from "effect/Effect";
import type { Preflight } from "../preflight/preflight.js";
import { termsOf } from "../preflight/proposal.js";
import { keepUnrecorded } from "../recovery/reconcile.js";
import { someOf } from "../report/wording.js";
import type { Held } from "../run/conduct.js";
import { keptRef } from "../run/names.js";
import type { Answer, PlanRevised, Terms } from "../run/run-event.js";
import type { RunState } from "../run/run-state.js";
import { staleUnits } from "./stale-units.js";

/** Makes a preflight's plan the run's. No step may be in flight. */
export function recordRevision(
  { repository, recorder }: Held,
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
    const [fingerprint, terms] = [fingerprintPlan(plan), termsOf(preflight)];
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

/** Whether new terms would run something that the user has not approved. */
export function needsApproval(approved: Terms, wanted: Terms): boolean {
  const keysOf = ({ commands, intents, settings }: Terms): string[] => [
    // Which file a runner is shown with depends on the plan, and is no new command.
    // Nor is the script that the runner's command was read from.
    ...commands
      .filter(({ purpose }) => purpose !== "test command" || settings.test)
      .map(({ purpose, argv, cwd }) => JSON.stringify(purpose === "tests" ? argv[0] : [argv, cwd])),
    ...intents.map(({ feature }) => feature),
  ];
  const known = new Set(keysOf(approved));
  return keysOf(wanted).some((key) => !known.has(key));
}
