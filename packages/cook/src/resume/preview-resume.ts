import { applyEdits, describeEdit } from "@brunchkit/plan-contract";
import { asRunError, CookError, resumedPolicy, toPromise } from "@brunchkit/project/internal";
import { needsApproval, staleUnits, type Terms, unitsToReopen } from "@brunchkit/run-state/internal";
import { foldRun, readInbox, repositoryOf } from "@brunchkit/run-store/internal";
import * as Effect from "effect/Effect";
import { termsOf } from "../propose/propose.js";
import { exampleFilesOf, readEditedPlan, waitingEdits } from "./edited-plan.js";
import { findToResume } from "./find-to-resume.js";
import { preflightAgain } from "./preflight-again.js";
import type { ResumeOptions } from "./resume-options.js";

type Commands = Pick<Terms, "commands" | "intents">;

/** What a resume would ask. It is only a forecast: `resume` asks again. */
export interface ResumePreview {
  readonly runId: string;
  readonly agent: Terms["agent"];
  /** The planner's edits, in words. */
  readonly edits: readonly string[];
  /** The user has edited the plan's file, and these landed slices would be built again. */
  readonly planEdited: boolean;
  readonly reopened: readonly string[];
  /** All that the run would call for, and what of that has not been approved. */
  readonly wanted: Commands;
  readonly unapproved: Commands;
  /** It would lift no halt. */
  readonly idle: boolean;
}

/** Changes nothing and runs nothing. With `withEdits: false`, it is of a resume that turns the planner's edits down. */
export function previewResume({
  withEdits = true,
  ...options
}: Omit<ResumeOptions, "reloadSettings"> & { readonly withEdits?: boolean | undefined }): Promise<ResumePreview> {
  const looking = Effect.gen(function* () {
    const { folder, locations } = yield* findToResume(options);
    const state = yield* foldRun(folder);
    const { started } = state;
    const policy = resumedPolicy(started.policy, options);
    const edited = yield* readEditedPlan(state, { folder, given: options.plan });
    const answers = readInbox(folder);
    const edits = waitingEdits(state, { edited, answers });
    const { plan, source } = edited ?? started;
    const made = withEdits && edits.length > 0 ? applyEdits(plan, edits) : undefined;
    if (made && !made.ok) return yield* Effect.fail(new CookError("input", made.findings));
    const preflight = yield* preflightAgain(
      {
        locations,
        repository: yield* repositoryOf(state, locations),
        ...exampleFilesOf(state, { folder, source }),
        policy,
        settings: started.settings,
        plan: made?.plan ?? plan,
      },
      started,
    );
    const terms = termsOf(preflight);
    const { commands, intents } = terms;
    const isNew = (part: Partial<Commands>): boolean =>
      needsApproval(started, { ...terms, commands: [], intents: [], ...part });
    return {
      runId: started.runId,
      agent: terms.agent,
      edits: edits.map(describeEdit),
      planEdited: edited !== undefined,
      reopened: edited ? staleUnits(state, edited.plan).reopened : [],
      wanted: { commands, intents },
      unapproved: {
        commands: commands.filter((command) => isNew({ commands: [command] })),
        intents: intents.filter((intent) => isNew({ intents: [intent] })),
      },
      idle:
        state.ended?.status === "halted" &&
        !edited &&
        !made &&
        unitsToReopen(state, policy).length + answers.length === 0,
    };
  });
  return toPromise(Effect.mapError(looking, asRunError), options.signal);
}
