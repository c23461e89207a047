import type { RunnerOutput } from "../profile.js";
import { tidy } from "../reports/message.js";
import { readReport, readReports, type ReportedCase } from "../reports/read-reports.js";
import { settleRun } from "../reports/settle-run.js";
import type { Fault, TestCase, TestRun } from "../test-run.js";
import { fileOfCase, pathOf } from "./file-of-case.js";
import type { Recipe, RecipeRun } from "./recipe.js";

/** A shell's exit codes for a program that it could not run. */
const NOT_STARTED = [126, 127];

/** Reads what one invocation of a recipe left. A test that cannot be placed in a file is never a pass. */
export function readRun(recipe: Recipe, run: RecipeRun, ended: RunnerOutput): TestRun {
  const { checkout } = run.place;
  const cases = casesOf(recipe, ended);
  const failed = Boolean(ended.exitCode) && !NOT_STARTED.includes(ended.exitCode ?? 0);
  const tests: TestCase[] = [];
  const faults: Fault[] = [];
  const incomplete = (message: string): TestRun => {
    const fault: Fault = { file: run.files[0] ?? run.known[0] ?? "", kind: "crash", message };
    return settleRun({ complete: false, tests: [], faults: [fault] }, ended, checkout);
  };
  if (!cases && ended.exitCode === 0 && recipe.remedies?.unreported) return incomplete(recipe.remedies.unreported);

  for (const each of (cases ?? []).flatMap((found) => (recipe.mend ? (recipe.mend(found) ?? []) : found))) {
    const file = (recipe.oneByOne ? run.files[0] : undefined) ?? (recipe.fileOf ?? fileOfCase)(each, run, ended);
    const name = tidy((recipe.nameOf ?? nameOf)(each), checkout);
    const message = tidy(each.message, checkout);
    const kind = each.status === "failed" ? recipe.faultIn?.(each) : undefined;
    // A case that is named for its file stands in for one that was empty, exited or did not load.
    const standsIn = each.name === "" || pathOf(each.name, run.place) === file;
    if (kind !== undefined) faults.push({ file: file ?? "", kind, message });
    else if (file === undefined)
      return incomplete(
        `The report does not say which test file holds "${name}". ${recipe.remedies?.unplaced ?? ""}`.trim(),
      );
    else if (!standsIn) tests.push({ file, name, status: each.status, ...(message && { message }) });
    else if (each.status === "failed") faults.push({ file, kind: "load", message });
  }
  const shown = recipe.faultsOf?.(ended, run, tests) ?? (failed && !cases?.length ? unloaded(run, ended) : []);
  faults.push(...shown.map((fault) => ({ ...fault, message: tidy(fault.message, checkout) })));
  // Many runners write no report when a test file does not load or compile.
  const isReported = cases !== undefined || (failed && shown.length > 0);
  const complete = isReported && (recipe.finished?.(ended, run) ?? true);
  const settled = settleRun({ complete, tests, faults }, ended, checkout);
  // A runner that is told to go on after a failure exits with 0.
  const hasFailure = faults.length > 0 || tests.some(({ status }) => status === "failed");
  return { ...settled, exitedClean: settled.exitedClean && !hasFailure };
}

function casesOf({ reportsIn }: Recipe, ended: RunnerOutput): ReportedCase[] | undefined {
  if (reportsIn === "folder") return readReports(ended.reports ?? new Map());
  return readReport(reportsIn === "file" ? ended.report : ended.stdout);
}

const nameOf = ({ classname, name }: ReportedCase): string =>
  [...new Set([classname, name])].filter(Boolean).join(" › ");

const unloaded = ({ files }: RecipeRun, { stdout, stderr }: RunnerOutput): Fault[] =>
  files.map((file) => ({ file, kind: "load", message: `${stderr}\n${stdout}` }));
