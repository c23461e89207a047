import { realpathSync } from "node:fs";
import path from "node:path";
import { cook, type CookOptions, land, type LandResult, type Proposal, type RunSummary } from "@brunchkit/cook";
import { checkBeforePlanning, landingOutlook } from "@brunchkit/cook/internal";
import { inspectProject, notTrusted } from "@brunchkit/project/internal";
import { DEFAULT_PROFILE } from "@brunchkit/toolchain-profiles/internal";
import { badInput, rethrow } from "./capability-error.js";
import { type DraftOptions, draftPlan, type NotBuilt } from "./plans/draft-plan.js";

/** A spec to plan and cook. */
export interface ServeOptions extends DraftOptions, Omit<CookOptions, "plan" | "planning" | "approve" | "toLand"> {
  /** Merges the result into the branch that is checked out. The run keeps this wish, for `carryOn`. */
  readonly land?: boolean | undefined;
  /** Shown what is about to be cooked. Nobody is asked. */
  readonly onProposal?: ((proposal: Proposal) => void) | undefined;
}

/** A run, the requirements that it left out, and how its landing went if it was to land and completed. */
export interface Served extends RunSummary {
  readonly notBuilt: readonly NotBuilt[];
  readonly landing?: LandResult | undefined;
}

/** Plans a spec and cooks the plan, unattended. Rejects with a `CapabilityError` if it gets no further than planning. */
export async function serve({ land: lands, onProposal, ...options }: ServeOptions): Promise<Served> {
  try {
    const surveyed = await inspectProject(options);
    const { onto, obstacle } = lands ? await landingOutlook(options) : {};
    let specFiles: readonly string[] = [];
    const { plan, text, notes, notBuilt, usage, logs } = await draftPlan(
      surveyed,
      options,
      async ({ mode, profile, projects }, read) => {
        specFiles = read.map((file) => realpathSync(file));
        if (lands && !surveyed.listing)
          throw badInput(
            "bad-option",
            `--land merges into your branch, and ${surveyed.root} is not in a git repository with commits.`,
            "Run `git init` and make a commit first, or use --out DIR in place of --land.",
          );
        if (lands && mode === "greenfield")
          throw badInput(
            "bad-option",
            "--land merges into your branch, and a greenfield plan makes a project of its own.",
            "Use --out DIR, or --mode brownfield.",
          );
        if (obstacle)
          options.onNews?.(
            `Warning: as things stand the run will not land, since ${obstacle} before it ends, or run \`brunch land\` later.`,
          );
        if (mode === "brownfield")
          options.onNews?.("Checking that the project can be set up, before anything is spent.");
        await checkBeforePlanning({
          ...options,
          mode,
          profile: profile ?? (projects.length === 0 ? DEFAULT_PROFILE : undefined),
        });
      },
    );
    if (logs) options.onNews?.(`The plan is kept in ${path.join(logs, "plan.yaml")}.`);
    const planning = { text, usage, warnings: notes, specFiles };
    const toLand = lands ? { onto } : undefined;
    const cooked = await cook({
      ...options,
      plan,
      planning,
      toLand,
      approve(proposal) {
        // Nobody is asked, so this can give no trust to a brunch.yaml that changed while the planner worked.
        if (proposal.untrusted.length > 0) throw notTrusted(proposal.untrusted);
        onProposal?.(proposal);
        return true;
      },
    });
    const run = { ...cooked, notBuilt };
    return lands && run.status === "completed"
      ? { ...run, landing: await land({ ...options, run: run.runId, onto }) }
      : run;
  } catch (error) {
    return rethrow(error);
  }
}
