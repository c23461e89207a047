import type { TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import type { Request } from "../runner/runner-stack.js";
import { type Dialect, readFileEvents } from "./file-events.js";

/** What every invocation that reports in file events has in common. */
export interface EventRun {
  /** The invocation's own folder, in the scratch folder. */
  readonly folder: string;
  /** Its `files`: these programs, the module with which they write events, and their settings with any that are added. */
  readonly withPrograms: (programs: Readonly<Record<string, string>>, added?: object) => Record<string, string>;
  readonly reporting: Pick<TestInvocation, "cwd" | "report" | "read">;
}

/** Names the report of a request, and says how it is written and read. */
export function eventRun({ context: { checkout }, run, command, scratch }: Request, dialect?: Dialect): EventRun {
  const folder = scratchName(scratch, command.program, [command, run.targets]);
  const report = `${folder}/report.jsonl`;
  const inFull = (paths: readonly string[]): string[] => paths.map((path) => absolute(checkout, path));
  const settings = {
    report,
    // Folders whose test files another invocation runs.
    without: inFull(run.without),
    // The only files to run, of those that the runner finds.
    ...(run.targets !== "all" && { targets: inFull(run.targets) }),
  };
  return {
    folder,
    withPrograms: (programs, added) =>
      filesIn(folder, { ...programs, "file-events.cjs": PROGRAMS.fileEvents }, { ...settings, ...added }),
    reporting: { cwd: command.cwd, report, read: (ended) => readFileEvents(ended, checkout, dialect) },
  };
}

/** Variables with which Node loads a script, named `*-preload.cjs` or `*-preload.mjs`, ahead of the runner. */
export function preloading(script: string, env: Readonly<Record<string, string>>): Record<string, string> {
  // What `--import` takes is a URL, in which these three characters have a meaning.
  const option = script.endsWith(".mjs")
    ? `--import=${JSON.stringify(script.replace(/[%#?]/g, encodeURIComponent))}`
    : `--require=${JSON.stringify(script)}`;
  return { ...env, NODE_OPTIONS: `${option} ${env.NODE_OPTIONS ?? ""}`.trim() };
}
