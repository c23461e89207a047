import type { Place, TestInvocation } from "../../profile.js";
import { absolute } from "../../repo-path.js";
import { scratchName } from "../../reports/scratch-name.js";
import type { SuiteRun } from "../runner/suites.js";
import type { RunnerCommand } from "../scripts/runner-command.js";
import { type Dialect, readFileEvents } from "./file-events.js";
import type { Assignment } from "./prelude.js";

/** One command of one suite, and what is asked of it. */
export interface Request {
  readonly place: Place;
  readonly run: SuiteRun;
  readonly command: RunnerCommand;
  readonly scratch: string;
}

/** What every invocation that reports in file events has in common. */
export interface EventRun {
  /** A path in the scratch folder, less its ending, for the invocation's own files. */
  readonly name: string;
  readonly assignment: Assignment;
  readonly reporting: Pick<TestInvocation, "cwd" | "report" | "read">;
}

/** Names the report of a request, and says how it is read. */
export function eventRun({ place: { checkout }, run, command, scratch }: Request, dialect?: Dialect): EventRun {
  const name = scratchName(scratch, command.program, [command, run.targets]);
  const report = `${name}.jsonl`;
  const inFull = (paths: readonly string[]): string[] => paths.map((path) => absolute(checkout, path));
  return {
    name,
    assignment: {
      report,
      without: inFull(run.without),
      ...(run.targets !== "all" && { targets: inFull(run.targets) }),
    },
    reporting: { cwd: command.cwd, report, read: (ended) => readFileEvents(ended, checkout, dialect) },
  };
}
