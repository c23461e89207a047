import type { AgentSetupError } from "@brunchkit/agent-host";
import type { Plan, PlanEdit } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import type * as Effect from "effect/Effect";
import type { Consultant } from "./consult.js";
import type { PlannerError } from "./planner-error.js";
import { replannerPrompt } from "./prompts/replanner.js";
import { askForEdits } from "./propose-edits.js";
import type { Setting } from "./setting.js";

/** A plan that is being cooked, and what has gone wrong. */
export interface Replanning {
  readonly plan: Plan;
  readonly setting: Setting;
  /** The slices that have landed or been skipped. */
  readonly settled: readonly string[];
  readonly evidence: string;
}

/** Has an agent propose edits from the evidence of a run, or none. They change no settled slice, and ask no less of the work. */
export const proposeReplan = (
  { plan, setting, settled, evidence }: Replanning,
  consultant: Consultant,
): Effect.Effect<readonly PlanEdit[], PlannerError | AgentSetupError, FileSystem> =>
  askForEdits(
    {
      plan,
      setting,
      role: "replanner",
      prompt: replannerPrompt(plan, setting, evidence),
      objections: (edits) => objectionsTo(edits, settled),
    },
    consultant,
  );

function objectionsTo(edits: readonly PlanEdit[], settled: readonly string[]): string[] {
  const count = (op: PlanEdit["op"]): number => edits.filter((edit) => edit.op === op).length;
  const weakens = (edit: PlanEdit): boolean =>
    edit.op === "remove_target" ||
    edit.op === "remove_epic" ||
    (edit.op === "remove_slice" && count("add_slice") < count("remove_slice")) ||
    (edit.op === "add_slice" && edit.slice.expect_red === false) ||
    (edit.op === "set_field" && (edit.field === "expect_red" || edit.field === "reachability") && !edit.value);
  return edits.flatMap((edit, index) => {
    if ("id" in edit && settled.includes(edit.id))
      return `edits[${index}] changes "${edit.id}", which has landed. Add a slice instead.`;
    return weakens(edit) ? `edits[${index}] (${edit.op}) asks less of the work, which only the user may do.` : [];
  });
}
