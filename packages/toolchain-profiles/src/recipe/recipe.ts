import type { ProjectContext, RunnerOutput, TestInvocation, Toolchain } from "../profile.js";
import { relative } from "../repo-path.js";
import { tidy } from "../reports/message.js";
import { readReport, readReports, type ReportedCase } from "../reports/read-reports.js";
import { settleRun } from "../reports/settle-run.js";
import { scratchName } from "../scratch-folder.js";
import type { Fault, TestCase, TestRun } from "../test-run.js";
import { fileOfCase, pathOf } from "./file-of-case.js";

/** Makes a toolchain's `tests` from a recipe. */
export const recipeTests =
  (recipe: Recipe): Toolchain["tests"] =>
  (context, selection, scratch) => {
    const known = recipe.testFiles(context);
    return batchesOf(recipe, { context, known }, selection).map(({ files, part }): TestInvocation => {
      const folder = scratchName(scratch, recipe.id, [context.root, files, part]);
      const destination = recipe.reportsIn === "folder" ? `${folder}/reports` : `${folder}.xml`;
      const paths = files.map((file) => relative(context.root, file));
      const run: RecipeRun = { context, known, files, paths, part, folder, destination };
      return {
        ...recipe.command(run),
        ...(recipe.reportsIn === "folder" && { reports: destination }),
        ...(recipe.reportsIn === "file" && { report: destination }),
        read: (ended) => readRun(recipe, run, ended),
      };
    });
  };

/** How to get a result for each test from a runner that reports in JUnit or TAP. */
export interface Recipe {
  readonly id: string;
  /** The files that a case may come from, from the repository root. With none, there is no suite to run. */
  readonly testFiles: (context: ProjectContext) => readonly string[];
  /** In a `folder`, reports are named `*.xml` or `*.tap`. `stdout` is for TAP. */
  readonly reportsIn: "folder" | "file" | "stdout";
  /** Whether each file is run by itself, and so owns every case: always, or only when it is a target. */
  readonly oneByOne?: boolean | "targets";
  /** Where a project has several suites, each run by itself: the one that a test file is in. */
  readonly partOf?: (context: ProjectContext, file: string) => string;
  readonly command: (run: RecipeRun) => Pick<TestInvocation, "argv" | "cwd" | "env" | "online" | "files">;
  /** Mends a case that the runner misreports. Undefined drops one that is no test. */
  readonly mend?: (each: ReportedCase) => ReportedCase | undefined;
  /** The file that holds a case. By default `fileOfCase`. */
  readonly fileOf?: (each: ReportedCase, run: RecipeRun, ended: RunnerOutput) => string | undefined;
  /** A case's name, which must be the same on every run. By default its class and its name. */
  readonly nameOf?: (each: ReportedCase) => string;
  /** The kind of fault that a failed case stands for, where it is no test. */
  readonly faultIn?: (each: ReportedCase) => Fault["kind"] | undefined;
  /**
   * Failures that only the output shows, such as a compiler's. Without this, a failure with no report is taken for
   * targets that do not load.
   */
  readonly faultsOf?: (ended: RunnerOutput, run: RecipeRun, tests: readonly TestCase[]) => readonly Fault[];
  /** Whether the runner reached its end, where whole reports do not prove it: one for each class, say. */
  readonly finished?: (ended: RunnerOutput, run: RecipeRun) => boolean;
  /** What to tell the user when a case is in no known file, and when there is no report. */
  readonly remedies?: { readonly unplaced?: string; readonly unreported?: string };
}

/** What one invocation is asked for. */
export interface RecipeRun {
  readonly context: ProjectContext;
  /** The recipe's `testFiles`. */
  readonly known: readonly string[];
  /** The files to run, from the repository root. Empty for the whole suite. */
  readonly files: readonly string[];
  /** The same, from the project's root. */
  readonly paths: readonly string[];
  /** The suite to run, as `partOf` names it; else "". */
  readonly part: string;
  /** The absolute path of a folder for the command's own `files`. */
  readonly folder: string;
  /** The absolute path of the file or folder to report to. */
  readonly destination: string;
}

function batchesOf(
  { oneByOne, partOf }: Recipe,
  { context, known }: Pick<RecipeRun, "context" | "known">,
  selection: readonly string[] | "all",
): Pick<RecipeRun, "files" | "part">[] {
  const isWhole = selection === "all";
  const placed = [...new Set(isWhole ? known : selection)].map((file) => ({
    file,
    part: partOf?.(context, file) ?? "",
  }));
  if (isWhole ? oneByOne === true : oneByOne) return placed.map(({ file, part }) => ({ files: [file], part }));
  return [...new Set(placed.map(({ part }) => part))].map((part) => ({
    files: isWhole ? [] : placed.filter((each) => each.part === part).map(({ file }) => file),
    part,
  }));
}

/** A shell's exit codes for a program that it could not run. */
const NOT_STARTED = [126, 127];

/** Reads what one invocation of a recipe left. A test that cannot be placed in a file is never a pass. */
function readRun(recipe: Recipe, run: RecipeRun, ended: RunnerOutput): TestRun {
  const { checkout } = run.context;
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
    const standsIn = each.name === "" || pathOf(each.name, run.context) === file;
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
