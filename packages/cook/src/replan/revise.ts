import type { GitError } from "@brunchkit/git-workspace";
import type { JournalError } from "@brunchkit/interpreter";
import { fingerprintPlan } from "@brunchkit/plan-contract";
import * as Effect from "effect/Effect";
import type { Preflight } from "../preflight/preflight.js";
import { termsOf } from "../preflight/proposal.js";
import { keepUnrecorded } from "../recovery/reconcile.js";
import { someOf } from "../report/wording.js";
import type { Held } from "../run/conduct.js";
import type { PlanRevised, Terms } from "../run/run-event.js";
import { staleUnits } from "./stale-units.js";

/** Makes a preflight's plan the run's. No step may be in flight. */
export function recordRevision(
  { repository, recorder }: Held,
  preflight: Preflight,
  { edits, source = recorder.state.started.source }: Partial<Pick<PlanRevised, "edits" | "source">>,
): Effect.Effect<void, GitError | JournalError> {
  return Effect.gen(function* () {
    const { plan } = preflight;
    const { state } = recorder;
    const kept = new Set(plan.slices.map(({ id }) => id));
    const dropped = state.started.plan.slices
      .map(({ id }) => id)
      .filter((id) => !kept.has(id) && state.units.get(id)?.status === "done");
    const reset = staleUnits(state, plan);
    yield* recorder.record([
      {
        type: "plan-revised",
        plan,
        fingerprint: fingerprintPlan(plan),
        source,
        terms: termsOf(preflight),
        edits,
        reset,
      },
    ]);
    yield* keepUnrecorded(repository, state);
    if (dropped.length > 0)
      yield* recorder.warn(`These are no longer in the plan, and what they landed stays: ${someOf(dropped, 10)}.`);
  });
}

/** Whether new terms would run something that the user has not approved. */
export function needsApproval(approved: Terms, wanted: Terms): boolean {
  const keysOf = ({ commands, intents }: Terms): string[] => [
    // Which file a runner is shown with depends on the plan, and is no new command.
    ...commands.map(({ purpose, argv, cwd }) => JSON.stringify(purpose === "tests" ? argv[0] : [argv, cwd])),
    ...intents.map(({ feature }) => feature),
  ];
  const known = new Set(keysOf(approved));
  return keysOf(wanted).some((key) => !known.has(key));
}
