import type { RunnerOutput } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { compileFaults } from "../../recipe/compile-faults.js";
import { fileOfClass } from "../../recipe/file-of-case.js";
import { type RecipeRun, recipeTests } from "../../recipe/recipe.js";
import { lastRound } from "../../recipe/set-aside.js";
import { join } from "../../repo-path.js";
import type { Fault } from "../../test-run.js";
import { compiler, fileOfJvmCase, jvmReport, jvmTestCommand, ranNothing } from "../classes.js";
import { mvn, PRELUDE, selecting } from "./commands.js";
import { moduleOf, modulesOf } from "./modules.js";

const FORK_DIED = /^\[ERROR\].*(The forked VM terminated|There was an? (timeout|error) (or other error )?in the fork)/m;

/** `mvn test`, read from Surefire's reports. */
export const tests = recipeTests({
  ...jvmReport,
  id: "maven",
  testFiles: (context) => modulesOf(context).flatMap(({ sources }) => sources),
  command: (run) =>
    jvmTestCommand(
      run,
      `${PRELUDE}\n${PROGRAMS.mavenTest}`,
      mvn(run.context, "test", ...selecting(run.context, run.files)),
    ),
  fileOf(each, { context, known }) {
    const module = moduleOf(modulesOf(context), join(context.root, each.report));
    // A class that no file is named for is still watched, and can be no target.
    return fileOfJvmCase(each, module?.sources ?? known) ?? join(module?.folder ?? context.root, "pom.xml");
  },
  faultsOf(ended, run, found) {
    const unbuilt = compileFaults(compiler, { ended, run, tests: found });
    return [...unbuilt, ...crashes(ended, run), ...failedGoals(ended, run, unbuilt)];
  },
  finished(ended, run) {
    const output = lastRound(ended);
    const isQuiet = !output.includes("[INFO] Scanning for projects");
    const hasEnded = isQuiet || /^\[INFO\] BUILD (SUCCESS|FAILURE)/m.test(output);
    return hasEnded && !FORK_DIED.test(output) && !ranNothing(ended, run);
  },
});

/** The classes that were running when a test's JVM ended. */
function crashes(ended: RunnerOutput, { known }: RecipeRun): Fault[] {
  const named = [...lastRound(ended).matchAll(/^\[ERROR\] Crashed tests:\s+\[ERROR\] (\S+)/gm)];
  const message = "The JVM ended while this file's tests ran, by a crash or System.exit.";
  const files = new Set(named.flatMap(([, name = ""]) => fileOfClass(name, known) ?? []));
  return [...files].map((file) => ({ file, kind: "crash", message }));
}

/** Modules that failed for something other than a test or a file that is already blamed. */
function failedGoals(ended: RunnerOutput, { context }: RecipeRun, blamed: readonly Fault[]): Fault[] {
  if (ended.exitCode === 0) return [];
  const modules = modulesOf(context);
  return [...lastRound(ended).matchAll(/^\[ERROR\] (Failed to execute goal .*?on project ([^:\s]+):.*)/gm)].flatMap(
    ([, message = "", artifact]): Fault[] => {
      const module = modules.find((each) => each.artifact === artifact);
      const isExplained = message.includes("Compilation failure")
        ? blamed.some(({ file }) => moduleOf(modules, file) === module)
        : message.includes("There are test failures");
      return isExplained ? [] : [{ file: join(module?.folder ?? context.root, "pom.xml"), kind: "crash", message }];
    },
  );
}
