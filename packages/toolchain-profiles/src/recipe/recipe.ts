import type { Place, RunnerOutput, TestInvocation, Toolchain } from "../profile.js";
import { relative } from "../repo-path.js";
import type { ReportedCase } from "../reports/read-reports.js";
import { scratchName } from "../reports/scratch-name.js";
import type { Fault, TestCase } from "../test-run.js";
import { readRun } from "./read-run.js";

/** Makes a toolchain's `tests` from a recipe. */
export const recipeTests =
  (recipe: Recipe): Toolchain["tests"] =>
  (place, selection, scratch) => {
    const known = recipe.testFiles(place);
    return batchesOf(recipe, { place, known }, selection).map(({ files, part }): TestInvocation => {
      const folder = scratchName(scratch, recipe.id, [place.root, files, part]);
      const destination = recipe.reportsIn === "folder" ? `${folder}/reports` : `${folder}.xml`;
      const paths = files.map((file) => relative(place.root, file));
      const run: RecipeRun = { place, known, files, paths, part, folder, destination };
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
  readonly testFiles: (place: Place) => readonly string[];
  /** In a `folder`, reports are named `*.xml` or `*.tap`. `stdout` is for TAP. */
  readonly reportsIn: "folder" | "file" | "stdout";
  /** Whether each file is run by itself, and so owns every case: always, or only when it is a target. */
  readonly oneByOne?: boolean | "targets";
  /** Where a project has several suites, each run by itself: the one that a test file is in. */
  readonly partOf?: (place: Place, file: string) => string;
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
  readonly place: Place;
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
  { place, known }: Pick<RecipeRun, "place" | "known">,
  selection: readonly string[] | "all",
): Pick<RecipeRun, "files" | "part">[] {
  const isWhole = selection === "all";
  const placed = [...new Set(isWhole ? known : selection)].map((file) => ({ file, part: partOf?.(place, file) ?? "" }));
  if (isWhole ? oneByOne === true : oneByOne) return placed.map(({ file, part }) => ({ files: [file], part }));
  return [...new Set(placed.map(({ part }) => part))].map((part) => ({
    files: isWhole ? [] : placed.filter((each) => each.part === part).map(({ file }) => file),
    part,
  }));
}
