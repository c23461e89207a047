import type { Invocation, Place, TestInvocation } from "../profile.js";
import { tidy } from "../reports/message.js";

/**
 * A target whose module or crate the slice has yet to make. It fails to load for want of the code, so it is red if it
 * parses. `parse` is a command that points at a line and a column when it does not.
 */
export function unbuiltTarget(
  { checkout }: Place,
  { file, reason, parse }: { file: string; reason: string; parse: Invocation },
): TestInvocation {
  return {
    ...parse,
    read({ exitCode, stderr }) {
      const unparsed = exitCode !== 0 && /:\d+:\d+/.test(stderr);
      const message = tidy(unparsed ? stderr : `${reason}\n${stderr}`, checkout);
      return {
        complete: exitCode === 0 || unparsed,
        exitedClean: false,
        tests: [],
        faults: [{ file, kind: unparsed ? "syntax" : "load", message }],
      };
    },
  };
}
