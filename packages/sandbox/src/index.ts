export type { BoundedCommand, CommandResult } from "./command.js";
export { runCommand } from "./run-command.js";
