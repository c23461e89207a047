import type { Invocation, RunnerOutput, TestInvocation } from "../profile.js";
import { PROGRAMS } from "../programs.inlined.js";
import { absolute } from "../repo-path.js";
import { filesIn } from "../scratch-folder.js";
import { assigned, wrapped } from "../shell.js";
import type { RecipeRun } from "./recipe.js";

/** How to run a command that stops for any test file that does not compile. */
export interface SetAside {
  /** For `grep -E`: the lines of output that name, by its absolute path, a file that does not compile. */
  readonly errors: string;
  /** The files that may be set aside, from the repository root. */
  readonly sources: readonly string[];
  /** Shell that calls `run_setting_aside`, which programs/set-aside.sh defines. It has `$folder` and `$reports`. */
  readonly script: string;
}

const AGAIN = "brunch: running again without the test files that do not compile";

/**
 * Runs a command, and again without the test files that it could not compile, so that the others get a verdict of
 * their own. The files are put back at the end.
 */
export function settingAside(
  { context, files, folder, destination }: RecipeRun,
  { errors, sources, script }: SetAside,
  invocation: Invocation,
): Invocation & Pick<TestInvocation, "files"> {
  const lines = (paths: readonly string[]): string =>
    paths.map((path) => `${absolute(context.checkout, path)}\n`).join("");
  const settings = assigned({ folder, reports: destination, errors, again: AGAIN });
  return {
    ...wrapped([settings, PROGRAMS.setAside, script, 'exit "$status"'].join("\n"), invocation),
    files: filesIn(folder, { "sources.txt": lines(sources), "targets.txt": lines(files), "aside.txt": "" }),
  };
}

/** The output of the round that counts. */
export const lastRound = ({ stdout }: RunnerOutput): string => stdout.split(AGAIN).at(-1) ?? "";

/** The output of each round that failed. */
export const failedRounds = ({ stdout, exitCode }: RunnerOutput): string[] =>
  stdout.split(AGAIN).slice(0, exitCode === 0 ? -1 : undefined);
