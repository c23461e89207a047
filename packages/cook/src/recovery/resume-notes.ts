import { isDeepStrictEqual } from "node:util";
import * as Either from "effect/Either";
import { resumedPolicy } from "../preflight/policy.js";
import type { RunState } from "../run/run-state.js";
import { readEditedPlan } from "./edited-plan.js";
import type { ResumeOptions } from "./resume.js";

export const SETTINGS_DIFFER =
  "brunch.yaml has changed, and the run keeps the settings that it had. `brunch resume --reload-settings` takes the new ones.";

export const ONLY_TERMS =
  "The run keeps what you gave it from now on. That lifts no halt, so nothing was built: answer one, or edit the plan.";

/** Whether any choice that is given differs from the run's own. */
export const choosesOtherwise = ({ started: { policy } }: RunState, options: ResumeOptions): boolean =>
  !isDeepStrictEqual(resumedPolicy(policy, options), resumedPolicy(policy, {}));

/** What a user may have expected of a resume, and a completed run does not do. */
export function notesOnCompleted(state: RunState, options: ResumeOptions, folder: string): string[] {
  const edited = readEditedPlan(state, { folder, given: options.plan });
  const isEdited =
    Either.isLeft(edited) || (edited.right && edited.right.source.fingerprint !== state.started.source.fingerprint);
  const file = options.plan ?? state.started.source.file;
  return [
    ...(isEdited
      ? [
          `${file} is no longer the plan that this run completed, and the change was not built. Land the run, then cook a plan of what is new.`,
        ]
      : []),
    ...(options.reloadSettings || choosesOtherwise(state, options)
      ? ["The run has completed, so the choices that you gave change nothing."]
      : []),
  ];
}
