import type { RunnerOutput } from "../profile.js";
import { inCheckout } from "../reports/message.js";
import type { Fault, TestCase } from "../test-run.js";
import type { RecipeRun } from "./recipe.js";
import { failedRounds, lastRound } from "./set-aside.js";

/** How a compiler words its errors. */
export interface Compiler {
  /** Matches, with the flags `gm`, one error and its details. The groups are `path`, which is absolute, and `said`. */
  readonly error: RegExp;
  /** Whether a file of which all this is said does not parse. */
  readonly isSyntax: (said: readonly string[]) => boolean;
}

/**
 * A fault for each file that a run of `settingAside` could not compile. A target that had no result, as some other
 * file stopped the build, does not load either.
 */
export function compileFaults(
  compiler: Compiler,
  { ended, run, tests }: { ended: RunnerOutput; run: RecipeRun; tests: readonly TestCase[] },
): Fault[] {
  const faultsIn = (output: string): Fault[] => {
    const errors = [...output.matchAll(compiler.error)].map(({ 0: whole, groups }) => ({
      file: inCheckout(groups?.path ?? "", run.context.checkout),
      said: groups?.said?.trim() ?? "",
      whole: whole.trim(),
    }));
    return [...new Set(errors.flatMap(({ file }) => file ?? []))].map((file) => {
      const own = errors.filter((each) => each.file === file);
      const isUnsound = run.known.includes(file) && compiler.isSyntax(own.map(({ said }) => said));
      // Build tools say each error twice: as it comes, and in their summary.
      const once = new Map(own.map(({ whole }) => [whole.split("\n")[0], whole]));
      return { file, kind: isUnsound ? "syntax" : "load", message: [...once.values()].join("\n") };
    });
  };
  const found = failedRounds(ended).flatMap(faultsIn);
  const faults = found.filter((fault) => found.find(({ file }) => file === fault.file) === fault);
  const lasting = ended.exitCode === 0 ? [] : faultsIn(lastRound(ended));
  const settled = new Set([...faults, ...tests].map(({ file }) => file));
  const blocked = lasting.length === 0 ? [] : run.files.filter((file) => !settled.has(file));
  const message = lasting.map((fault) => fault.message).join("\n");
  return [...faults, ...blocked.map((file): Fault => ({ file, kind: "load", message }))];
}

/** Whether the whole suite was asked for, and the build failed before any test had run. */
export const builtNothing = ({ exitCode, reports }: RunnerOutput, { files }: RecipeRun): boolean =>
  files.length === 0 && exitCode !== 0 && !reports?.size;
