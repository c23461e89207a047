import type { Environment } from "../command.js";

/** How to start a command, in a sandbox or not. */
export interface Launch {
  readonly argv: readonly string[];
  readonly env: Environment;
  /** Written to the descriptors from `FIRST_FEED` on, each of which is then closed. */
  readonly feeds: readonly string[];
  /** Where a file of the command's is on the machine, if the two differ. Undefined for one that it cannot see. */
  readonly outside?: (file: string) => string | undefined;
}

/** Descriptor 3 is the watchdog's. */
export const FIRST_FEED = 4;
