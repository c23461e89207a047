import path from "node:path";
import { describeEdit } from "@brunchkit/plan-contract";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { readInbox, takeAnswers } from "../answers/inbox.js";
import { badInput, CookError } from "../cook-error.js";
import type { CookOptions, RunPolicy } from "../cook-options.js";
import { policyFindings, resumedPolicy } from "../preflight/policy.js";
import { proposalOf, termsOf } from "../preflight/proposal.js";
import { readSettings } from "../preflight/settings.js";
import { haltsToReplan } from "../replan/evidence.js";
import { withEdits } from "../replan/replan.js";
import { needsApproval, recordRevision } from "../replan/revise.js";
import { type RunSummary, summarize } from "../report/run-summary.js";
import { asRunError, conduct } from "../run/conduct.js";
import { holdRun } from "../run/hold.js";
import { findRun, foldRun, repositoryOf, type RunQuery } from "../run/load-run.js";
import { openRecorder } from "../run/recorder.js";
import type { RunState } from "../run/run-state.js";
import { toPromise } from "../to-promise.js";
import { readEditedPlan } from "./edited-plan.js";
import { preflightAgain } from "./preflight-again.js";
import { reconcile } from "./reconcile.js";

/** Which run to carry on. Each choice that is not given stays the run's own. */
export interface ResumeOptions
  extends RunQuery, Omit<CookOptions, "dir" | "env" | "plan" | "planning" | "approve" | "out" | "force"> {
  /** A file with the run's plan, edited. By default the one that it was read from. */
  readonly plan?: string | undefined;
  /** Takes `brunch.yaml` as it is now. */
  readonly reloadSettings?: boolean | undefined;
  /** Asked only if the plan or the settings now call for a command that has not been approved. */
  readonly approve?: CookOptions["approve"] | undefined;
  /** Asked whether to make the edits that the planner proposed, each given in words. */
  readonly approveReplan?: ((edits: readonly string[]) => boolean | Promise<boolean>) | undefined;
}

/** Carries a run on from its journal, and resolves as `cook` does. With nothing left to do, it changes nothing. */
export function resume(options: ResumeOptions = {}): Promise<RunSummary> {
  const { signal, onProgress } = options;
  const ask = (question: () => boolean | Promise<boolean> | undefined): Effect.Effect<boolean> =>
    Effect.promise(async () => (await question()) === true && !signal?.aborted);
  const resuming = Effect.gen(function* () {
    const { folder, whereabouts } = yield* findRun(options);
    yield* holdRun(folder);
    const state = yield* foldRun(folder);
    const { started, proposed } = state;
    const asItStands = summarize(state, { folder, alive: false });
    if (state.ended?.status === "completed") return asItStands;

    const policy = resumedPolicy(started.policy, options);
    const current = readSettings(whereabouts.root);
    const findings = [
      ...policyFindings(policy),
      ...(options.reloadSettings && Either.isLeft(current) ? current.left : []),
    ];
    if (findings.length > 0) return yield* Effect.fail(new CookError("input", findings));
    const settings = options.reloadSettings ? Either.getOrThrow(current) : started.settings;
    const edited = yield* readEditedPlan(state, { root: whereabouts.root, given: options.plan });
    const [reopened, answers] = [unitsToReopen(state, policy), readInbox(folder)];
    const stillWanted = proposed && !edited && !answers.some(({ unit }) => proposed.units.includes(unit));
    const isAuto = policy.replan === "auto" && started.policy.replan !== "auto";
    const edits =
      stillWanted && (isAuto || (yield* ask(() => options.approveReplan?.(proposed.edits.map(describeEdit)))))
        ? proposed.edits
        : undefined;
    const mayReplan = policy.replan !== "off" && started.policy.replan === "off" && haltsToReplan(state).length > 0;
    if (state.ended?.status === "halted" && !edited && !edits && !mayReplan && reopened.length + answers.length === 0)
      return asItStands;

    const repository = yield* repositoryOf(state, whereabouts);
    const recorder = yield* openRecorder(folder, state, { onProgress, env: whereabouts.program.env });
    const held = { repository, recorder };
    const planFile = path.resolve(whereabouts.root, (edited ?? started).source.file);
    const asWritten = yield* preflightAgain(
      { whereabouts, repository, planFile, policy, settings, plan: (edited ?? started).plan },
      started,
    );
    const preflight = edits ? yield* withEdits(asWritten, held, edits) : asWritten;
    const terms = termsOf(preflight);
    if (needsApproval(started, terms) && !(yield* ask(() => options.approve?.(proposalOf(preflight)))))
      return yield* Effect.fail(
        badInput(
          "not-approved",
          "The run now calls for a command that was not approved, so nothing was run.",
          "Answer yes, or pass --yes.",
        ),
      );

    yield* reconcile(held, whereabouts.home);
    yield* takeAnswers(recorder);
    yield* recorder.record([{ type: "resumed", terms, reopened: reopened.filter((id) => state.units.get(id)?.halt) }]);
    if (edited || edits) yield* recordRevision(held, preflight, { edits, source: (edited ?? started).source });
    const ignored =
      JSON.stringify(Either.getOrUndefined(current)) !== JSON.stringify(settings) ? [SETTINGS_DIFFER] : [];
    return yield* conduct(
      { ...preflight, warnings: [...preflight.warnings, ...(edited?.warnings ?? []), ...ignored] },
      { ...held, signal },
    );
  });
  signal?.throwIfAborted();
  return toPromise(Effect.mapError(Effect.scoped(resuming), asRunError));
}

const SETTINGS_DIFFER =
  "brunch.yaml has changed, and the run keeps the settings that it had. `brunch resume --reload-settings` takes the new ones.";

/** Halts that were no verdict on the work, and those whose limit has been raised. */
function unitsToReopen({ units, spend, started }: RunState, { budget, maxRetries }: RunPolicy): string[] {
  return [...units.values()]
    .filter(({ halt, round }) => {
      if (halt?.reason === "infra") return true;
      if (halt?.reason === "budget") return (spend.usd ?? 0) < budget;
      return halt !== undefined && round.outcomes.at(-1)?.outcome !== "halt" && maxRetries > started.policy.maxRetries;
    })
    .map(({ id }) => id);
}
