import type { AgentSetupError } from "@brunchkit/agent-host";
import type { PlanEdit } from "@brunchkit/plan-contract";
import type { FileSystem } from "@effect/platform/FileSystem";
import type * as Effect from "effect/Effect";
import type { Consultant } from "../consult.js";
import type { PlannerError } from "../planner-error.js";
import { replannerPrompt } from "../prompts/replanner.js";
import type { Setting } from "../setting.js";
import { askForEdits } from "./propose-edits.js";
import { type Bounds, replanObjections } from "./replan-objections.js";

/** A plan that is being cooked, and what has gone wrong. */
export interface Replanning extends Bounds {
  readonly setting: Setting;
  readonly evidence: string;
}

/** Has an agent propose edits from the evidence of a run, or none. They change no settled slice, and ask no less of the work. */
export const proposeReplan = (
  { setting, evidence, ...bounds }: Replanning,
  consultant: Consultant,
): Effect.Effect<readonly PlanEdit[], PlannerError | AgentSetupError, FileSystem> =>
  askForEdits(
    {
      plan: bounds.plan,
      setting,
      role: "replanner",
      prompt: replannerPrompt(bounds.plan, setting, evidence),
      objections: (edits, edited) => replanObjections(bounds, edits, edited),
    },
    consultant,
  );
