import path from "node:path";
import {
  cook,
  type CookOptions,
  land,
  type LandResult,
  type Proposal,
  rehearse,
  type RunSummary,
  survey,
} from "@brunchkit/cook";
import { DEFAULT_PROFILE } from "@brunchkit/toolchain-profiles";
import { badInput, rethrow } from "./capability-error.js";
import { type DraftOptions, draftPlan } from "./plans/draft-plan.js";

/** A spec to plan and cook. */
export interface ServeOptions extends DraftOptions, Omit<CookOptions, "plan" | "planning" | "approve"> {
  /** Merges the result into the branch that is checked out. */
  readonly land?: boolean | undefined;
  /** Shown what is about to be cooked. Nobody is asked. */
  readonly onProposal?: ((proposal: Proposal) => void) | undefined;
}

/** A run, and how its landing went if it was to land and completed. */
export interface Served extends RunSummary {
  readonly landing?: LandResult | undefined;
}

/** Plans a spec and cooks the plan, unattended. Rejects with a `CapabilityError` if it gets no further than planning. */
export async function serve({ land: lands, onProposal, ...options }: ServeOptions): Promise<Served> {
  try {
    const { plan, text, notes, usage, logs } = await draftPlan(
      await survey(options),
      options,
      async ({ mode, profile, projects }) => {
        if (lands && mode === "greenfield")
          throw badInput(
            "bad-option",
            "--land merges into your branch, and a greenfield plan makes a project of its own.",
            "Use --out DIR, or --mode brownfield.",
          );
        if (mode === "brownfield")
          options.onNews?.("Checking that the project can be set up, before anything is spent.");
        await rehearse({ ...options, mode, profile: profile ?? (projects.length === 0 ? DEFAULT_PROFILE : undefined) });
      },
    );
    if (logs) options.onNews?.(`The plan is kept in ${path.join(logs, "plan.yaml")}.`);
    const planning = { text, usage, warnings: notes };
    const run = await cook({ ...options, plan, planning, approve: (proposal) => (onProposal?.(proposal), true) });
    return lands && run.status === "completed" ? { ...run, landing: await land({ ...options, run: run.runId }) } : run;
  } catch (error) {
    return rethrow(error);
  }
}
