export {
  type BoundedCommand,
  type Command,
  type CommandResult,
  type Environment,
  type Output,
  SpawnError,
} from "./command.js";
export type { Confinement, StandIn } from "./confinement/confinement.js";
export { isWithin } from "./confinement/rules.js";
export { findProgram } from "./find-program.js";
export { type OpenCommand, openCommand } from "./open-command.js";
export { runCommand, type RunningCommand, startCommand } from "./run-command.js";
export { type ConfinementSupport, findConfinement } from "./confinement/find-confinement.js";
export { freePort, isPortFree } from "./free-port.js";
export { splitCommand, type SplitProblem } from "./split-command.js";
