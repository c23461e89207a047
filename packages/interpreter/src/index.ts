export { interpret, type Interpretation } from "./interpret.js";
export { type Entry, type Journal, JournalError, openJournal, readJournal } from "./journal.js";
export type { NetEvent, StepCall, StepEnd } from "./net-event.js";
export { runNet, type RunNetOptions } from "./run-net.js";
