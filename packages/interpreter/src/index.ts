export { interpret, type StepEnd } from "./interpret.js";
export type { StepCall } from "./replay.js";
export { runNet, type RunNetOptions } from "./run-net.js";
