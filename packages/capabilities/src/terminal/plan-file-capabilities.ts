import { pastJournals, readPlanFile } from "@brunchkit/cook/plan-file";
import { provePlan } from "@brunchkit/net-compiler/internal";
import { forecast, type ForecastOptions, learnModel } from "@brunchkit/net-compiler/forecast";
import { scorePlan } from "@brunchkit/plan-contract";
import { CapabilityError } from "../capability-error.js";
import { terminalCapability } from "../capability.js";
import { fixPlanFile, repairsFor } from "../plan-file.js";

/** Those that need only a plan's file. Nothing here may load Effect, so that `brunch check` starts quickly. */
export const PLAN_FILE_CAPABILITIES = {
  /** Gives the plan in a file, or in the `bytes` that were read from it, or else all that is wrong with it. */
  "planFile.read": terminalCapability(({ file, bytes }: { file: string; bytes?: Uint8Array }) =>
    readPlanFile(file, bytes),
  ),

  /** Scores and proves a plan. `fix` first repairs its mechanical faults; without it, `repairable` counts them. */
  "planFile.check": terminalCapability(({ file, fix }: { file: string; fix?: boolean | undefined }) => {
    const repairs = fix ? fixPlanFile(file) : undefined;
    const read = readPlanFile(file);
    if (!read.ok) return { ...read, repairs, repairable: fix ? 0 : repairsFor(file).length };
    return { ...read, repairs, score: scorePlan(read.plan), proof: provePlan(read.plan) };
  }),

  /** Forecasts a plan's run from the past runs of the repository that holds `dir`. */
  "planFile.simulate": terminalCapability(
    ({ file, dir, ...options }: Omit<ForecastOptions, "model"> & { file: string; dir: string }) => {
      const read = readPlanFile(file);
      if (!read.ok) throw new CapabilityError("input", read.findings);
      const model = learnModel(pastJournals(dir));
      return { forecast: forecast(read.plan, { ...options, model }), findings: read.findings };
    },
  ),
};
