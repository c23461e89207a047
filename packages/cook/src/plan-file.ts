// This entry point loads no Effect, so that checking a plan starts quickly.
export { findPlanFile, type PlanFile, readPlanFile } from "@brunchkit/project/internal/plan-file";
export { pastJournals } from "./past-journals.js";
