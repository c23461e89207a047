import type { Place, RunnerOutput, TestInvocation, Toolchain } from "../profile.js";
import { relative } from "../repo-path.js";
import type { ReportedCase } from "../reports/read-reports.js";
import { scratchName } from "../reports/scratch-name.js";
import type { Fault } from "../test-run.js";
import { readRun } from "./read-run.js";

/** Makes a toolchain's `tests` from a recipe. */
export const recipeTests =
  (recipe: Recipe): Toolchain["tests"] =>
  (place, selection, scratch) => {
    const known = recipe.testFiles(place);
    return batchesOf(recipe, selection, known).map((files): TestInvocation => {
      const folder = scratchName(scratch, recipe.id, [place.root, files]);
      const destination = recipe.reportsIn === "folder" ? `${folder}/reports` : `${folder}.xml`;
      const paths = files.map((file) => relative(place.root, file));
      const run: RecipeRun = { place, known, files, paths, folder, destination };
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
  readonly command: (run: RecipeRun) => Pick<TestInvocation, "argv" | "cwd" | "env" | "online" | "files">;
  /** The file that holds a case. By default `fileOfCase`. */
  readonly fileOf?: (each: ReportedCase, run: RecipeRun) => string | undefined;
  /** A case's name, which must be the same on every run. By default its class and its name. */
  readonly nameOf?: (each: ReportedCase) => string;
  /** The kind of fault that a failed case stands for, where it is no test. */
  readonly faultIn?: (each: ReportedCase) => Fault["kind"] | undefined;
  /**
   * Failures that only the output shows, such as a compiler's. Without this, a failure with no report is taken for
   * targets that do not load.
   */
  readonly faultsOf?: (ended: RunnerOutput, run: RecipeRun) => readonly Fault[];
  /** Whether the runner reached its end, where whole reports do not prove it: one for each class, say. */
  readonly finished?: (ended: RunnerOutput) => boolean;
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
  /** The absolute path of a folder for the command's own `files`. */
  readonly folder: string;
  /** The absolute path of the file or folder to report to. */
  readonly destination: string;
}

function batchesOf({ oneByOne }: Recipe, selection: readonly string[] | "all", known: readonly string[]): string[][] {
  if (selection === "all") return oneByOne === true ? known.map((file) => [file]) : known.length > 0 ? [[]] : [];
  const files = [...new Set(selection)];
  return oneByOne || files.length === 0 ? files.map((file) => [file]) : [files];
}
