export {
  type BoundedCommand,
  type Command,
  type CommandResult,
  type Environment,
  type Output,
  SpawnError,
} from "./command.js";
export type { Confinement } from "./confinement.js";
export { findProgram } from "./find-program.js";
export { runCommand } from "./run-command.js";
export { type RunningCommand, startCommand } from "./start-command.js";
