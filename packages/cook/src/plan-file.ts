// This entry point loads no Effect, so that checking a plan starts quickly.
export { findPlanFile, findPlanPath, type PlanFile, profileIds, readPlanFile } from "@brunchkit/project/plan-file";
export { journalsStamp, pastJournals } from "./past-journals.js";
