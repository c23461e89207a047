export { interpret, type Interpretation, type StepEnd } from "./interpret.js";
export { type Journal, JournalError, openJournal, readJournal } from "./journal.js";
export type { StepCall } from "./replay.js";
export { runNet, type RunNetOptions } from "./run-net.js";
