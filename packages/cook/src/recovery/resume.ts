import { describeEdit } from "@brunchkit/plan-contract";
import { fileOfRun } from "@brunchkit/state-folder";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { readInbox, takeAnswers } from "../answers/inbox.js";
import { badInput, CookError } from "../cook-error.js";
import type { CookOptions, RunPolicy } from "../cook-options.js";
import { policyFindings, resumedPolicy } from "../preflight/policy.js";
import { proposalOf, termsOf } from "../preflight/proposal.js";
import { readSettings } from "../preflight/settings.js";
import { withWorkers } from "../preflight/workers.js";
import { leaveWorkers } from "../remote/leave-workers.js";
import { openLine, orWithoutWorkers } from "../remote/line.js";
import { haltsToReplan } from "../replan/evidence.js";
import { withEdits } from "../replan/replan.js";
import { needsApproval, recordRevision } from "../replan/revise.js";
import { staleUnits } from "../replan/stale-units.js";
import { type RunSummary, summarize } from "../report/run-summary.js";
import { someOf } from "../report/wording.js";
import { asRunError, conduct } from "../run/conduct.js";
import { holdRun } from "../run/hold.js";
import { foldRun, repositoryOf, type RunQuery } from "../run/load-run.js";
import { openRecorder } from "../run/recorder.js";
import type { RunState } from "../run/run-state.js";
import { toPromise } from "../to-promise.js";
import { giveTrust, notTrusted } from "../trust/trusted.js";
import { readEditedPlan } from "./edited-plan.js";
import { findToResume } from "./find-to-resume.js";
import { preflightAgain } from "./preflight-again.js";
import { reconcile } from "./reconcile.js";
import { choosesOtherwise, notesOnCompleted, ONLY_TERMS, SETTINGS_DIFFER } from "./resume-notes.js";

/** Which run to carry on. Each choice that is not given stays the run's own. */
export interface ResumeOptions
  extends RunQuery, Omit<CookOptions, "dir" | "env" | "plan" | "planning" | "approve" | "out" | "force" | "toLand"> {
  /** A file with the run's plan, edited. By default the one that it was read from. */
  readonly plan?: string | undefined;
  /** Takes `brunch.yaml` as it is now. */
  readonly reloadSettings?: boolean | undefined;
  /** Asked only if the plan or the settings now call for a command that has not been approved, or for trust. */
  readonly approve?: CookOptions["approve"] | undefined;
  /** Asked whether to make the edits that the planner proposed, each given in words. */
  readonly approveReplan?: ((edits: readonly string[]) => boolean | Promise<boolean>) | undefined;
  /** Asked whether to build again the landed slices that an edit to the plan has changed. */
  readonly approveReopen?: ((slices: readonly string[]) => boolean | Promise<boolean>) | undefined;
}

/** Carries a run on from its journal, and resolves as `cook` does. With nothing left to do, it changes nothing. */
export function resume(options: ResumeOptions = {}): Promise<RunSummary> {
  const { signal, onProgress } = options;
  const ask = (question: () => boolean | Promise<boolean> | undefined): Effect.Effect<boolean> =>
    Effect.promise(async () => (await question()) === true && !signal?.aborted);
  const resuming = Effect.gen(function* () {
    const { folder, whereabouts, warnings } = yield* findToResume(options);
    yield* holdRun(folder);
    const state = yield* foldRun(folder);
    const { started, proposed } = state;
    const asItStands = summarize(state, { folder, alive: false });
    if (state.ended?.status === "completed") return withNotes(asItStands, notesOnCompleted(state, options, folder));

    const policy = yield* withWorkers(resumedPolicy(started.policy, options), options, whereabouts);
    const current = readSettings(whereabouts);
    const findings = [
      ...policyFindings(policy),
      ...(options.reloadSettings && Either.isLeft(current) ? current.left : []),
    ];
    if (findings.length > 0) return yield* Effect.fail(new CookError("input", findings));
    const settings = options.reloadSettings ? Either.getOrThrow(current) : started.settings;
    const edited = yield* readEditedPlan(state, { folder, given: options.plan });
    const [reopened, answers] = [unitsToReopen(state, policy), readInbox(folder)];
    const stillWanted = proposed && !edited && !answers.some(({ unit }) => proposed.units.includes(unit));
    const isAuto = policy.replan === "auto" && started.policy.replan !== "auto";
    const edits =
      stillWanted && (isAuto || (yield* ask(() => options.approveReplan?.(proposed.edits.map(describeEdit)))))
        ? proposed.edits
        : undefined;
    const mayReplan = policy.replan !== "off" && started.policy.replan === "off" && haltsToReplan(state).length > 0;
    const isIdle =
      state.ended?.status === "halted" && !edited && !edits && !mayReplan && reopened.length + answers.length === 0;
    const ignored = isSame(Either.getOrUndefined(current), settings) ? [] : [SETTINGS_DIFFER];
    const isAsBefore = isSame([settings, policy.workers], [started.settings, started.policy.workers]);
    if (isIdle && !choosesOtherwise(state, options) && isAsBefore)
      return withNotes(asItStands, state.warnings.has(SETTINGS_DIFFER) ? [] : ignored);
    const landed = edited ? staleUnits(state, edited.plan).reopened : [];
    if (landed.length > 0 && !(yield* ask(() => options.approveReopen?.(landed))))
      return yield* Effect.fail(
        badInput(
          "not-approved",
          `Your edit changes slices that have landed, which would be built again: ${someOf(landed, 20)}. Nothing was run.`,
          "Answer yes, pass --yes, or undo that part of the edit.",
        ),
      );

    const repository = yield* repositoryOf(state, whereabouts);
    const recorder = yield* openRecorder(folder, state, { onProgress, env: whereabouts.program.env });
    const held = { repository, recorder };
    const { plan, source } = edited ?? started;
    const absolute = (file: string): string => fileOfRun(folder, file);
    const files = {
      planFile: absolute(source.file),
      earlierFiles: [...state.planFiles].map(absolute),
      specFiles: (started.specFiles ?? []).map(absolute),
    };
    const asWritten = yield* preflightAgain({ whereabouts, repository, ...files, policy, settings, plan }, started);
    const preflight = edits ? yield* withEdits(asWritten, held, edits) : asWritten;
    const terms = termsOf(preflight);
    const isNew = needsApproval(started, terms) || preflight.untrusted.length > 0;
    if (isNew && !(yield* ask(() => options.approve?.(proposalOf(preflight)))))
      return yield* Effect.fail(
        preflight.untrusted.length > 0
          ? notTrusted(preflight.untrusted)
          : badInput(
              "not-approved",
              "The run now calls for a command that was not approved, so nothing was run.",
              "Answer yes, or pass --yes.",
            ),
      );
    yield* giveTrust(whereabouts, preflight.untrusted);

    const line = yield* Effect.mapError(openLine(preflight, options.connect), orWithoutWorkers);
    yield* reconcile(held, whereabouts);
    yield* leaveWorkers(held, policy.workers);
    yield* takeAnswers(recorder);
    yield* recorder.record([{ type: "resumed", terms, reopened: reopened.filter((id) => state.units.get(id)?.halt) }]);
    if (edited || edits) yield* recordRevision(held, preflight, { edits, source, written: edited?.written });
    const { replans } = state;
    const run = yield* conduct(
      { ...preflight, warnings: [...preflight.warnings, ...warnings, ...(edited?.warnings ?? []), ...ignored] },
      { ...held, signal, line },
    );
    return withNotes(run, isIdle && state.replans === replans ? [ONLY_TERMS] : []);
  });
  signal?.throwIfAborted();
  return toPromise(Effect.mapError(Effect.scoped(resuming), asRunError));
}

const withNotes = (run: RunSummary, notes: readonly string[]): RunSummary =>
  notes.length > 0 ? { ...run, notes } : run;

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Halts that were no verdict on the work, and those whose limit has been raised. */
export function unitsToReopen({ units, spend, started }: RunState, { budget, maxRetries }: RunPolicy): string[] {
  return [...units.values()]
    .filter(({ halt, round }) => {
      if (halt?.reason === "infra") return true;
      if (halt?.reason === "budget") return (spend.usd ?? 0) < budget;
      return halt !== undefined && round.outcomes.at(-1)?.outcome !== "halt" && maxRetries > started.policy.maxRetries;
    })
    .map(({ id }) => id);
}
