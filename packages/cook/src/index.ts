export { cook } from "./cook.js";
export { CookError, type FileFinding } from "./cook-error.js";
export type { CookOptions, RunPolicy } from "./cook-options.js";
export type { Proposal } from "./preflight/proposal.js";
export { readReport, readRun } from "./read-run.js";
export type { Progress } from "./report/progress.js";
export type { RunSummary, UnitSummary } from "./report/run-summary.js";
export type { RunQuery } from "./run/load-run.js";
