import { landingOutlook, type Overview, previewResume, readOverview, readTimeline, readUnit } from "@brunchkit/cook";
import * as S from "effect/Schema";
import type { Served } from "../serve.js";
import { capability } from "./capability.js";
import { latestRunId, text, whole } from "./fields.js";
import { running } from "./launch.js";
import { resumeApproval } from "./resume-approval.js";

/** Those that look into a run. */
export const RUN_DETAIL_CAPABILITIES = {
  "run.overview": capability({
    description:
      "As run.read, with the time worked, the questions that wait and the answers that fit, what can be done next, and whether it has been landed.",
    input: S.Struct({ runId: latestRunId }),
    reads: true,
    async run(
      { runId },
      { options, background },
    ): Promise<Overview & Pick<Served, "landing"> & { readonly halfDone?: string | undefined }> {
      const run = await readOverview({ ...options, run: runId });
      const job = background.job(running(run.runId));
      const { halfDone } = run.next === "land" ? await landingOutlook(options) : {};
      return {
        ...run,
        halfDone,
        ...(job?.busy && { status: "running", next: "stop" }),
        problem: run.problem ?? job?.problem,
        landing: (job?.result as Partial<Served> | undefined)?.landing,
      };
    },
  }),

  "run.timeline": capability({
    description:
      "Gives a run's units as a graph, and its steps in lanes: one for each agent, and Brunch's own checks and landings.",
    input: S.Struct({
      runId: latestRunId,
      limit: S.optional(whole(0, "How many steps. 400 by default.")),
      before: S.optional(whole(0, "The number of the step to end before. By default it ends now.")),
    }),
    reads: true,
    run: ({ runId: run, ...input }, { options }) => readTimeline({ ...options, ...input, run }),
  }),

  "run.unit": capability({
    description: "Gives one unit's attempts, diff, test results and review findings, with keys removed.",
    input: S.Struct({ runId: latestRunId, unit: text("A slice's or an epic's id, or `run` for the final check.") }),
    reads: true,
    run: ({ runId: run, unit }, { options }) => readUnit({ ...options, run, unit }),
  }),

  "run.proposeResume": capability({
    description:
      "Says what a resume would ask: the planner's edits, landed slices to build again, and new commands. Show it to the person. Its `approval` is for run.resume.",
    input: S.Struct({
      runId: latestRunId,
      withEdits: S.optional(S.Boolean.annotations({ description: "False turns the planner's edits down." })),
    }),
    reads: true,
    async run({ runId: run, withEdits = true }, { options, signal }) {
      const preview = await previewResume({ ...options, run, withEdits, budget: undefined, signal });
      return { ...preview, approval: resumeApproval(preview, withEdits) };
    },
  }),
};
