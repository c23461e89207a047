import type { JunitCase } from "../reports/junit-report.js";
import type { Fault } from "../test-run.js";

/** A reporter of Brunch's own gives the kind of a fault as the type of a failure. */
export const declaredFault = ({ type }: JunitCase): Fault["kind"] | undefined =>
  type === "syntax" || type === "load" || type === "crash" ? type : undefined;
