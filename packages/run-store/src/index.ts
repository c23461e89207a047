export { answer, type AnswerOptions } from "./answer.js";
export type { RunQuery } from "./find-run.js";
export { listRuns, readReport, readRun } from "./read-run.js";
