import type { ProjectContext, Profile } from "../../profile.js";
import { recipeTests } from "../../recipe/recipe.js";
import { baseName, join, relative } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { setupWith } from "../install/setup.js";
import { describesProject, isInstalled } from "../paths.js";
import { DEPENDENCY_ADVICE, pytest } from "../pytest.js";
import { launched, launcherReport, python } from "./launch.js";
import { unittestSigns } from "./signs.js";
import { isTestName, moduleName, nameProblem, pathBeside, testFilesOf, topOf } from "./suite.js";

/** What both of unittest's profiles tell an agent. */
export const UNITTEST_CONVENTIONS = `Plain functions named test_* are not run, and pytest is not installed. Do not use skip, skipIf or expectedFailure, and never call os._exit, or sys.exit at import.
${DEPENDENCY_ADVICE}`;

/** Discovery enters only packages, so each folder of tests that is none is a suite of its own. */
const discovering = ({ root }: ProjectContext, top: string): string[] =>
  top === root ? ["-m", "unittest"] : ["-m", "unittest", "discover", "-s", relative(root, top)];

const { toolchain } = pytest.profile;

const profile: Profile = {
  ...pytest.profile,
  id: "unittest",
  conventions: `Tests use unittest: methods named test_* of a unittest.TestCase, in files named test_*.py.\n${UNITTEST_CONVENTIONS}`,
  scaffold: {},
  configFiles: [...pytest.profile.configFiles, ...["", "src/"].map((folder) => `${folder}unittest{.py,/**}`)],
  toolchain: {
    ...toolchain,
    setup: (context) => setupWith([], context),
    tests: recipeTests({
      ...launcherReport,
      id: "unittest",
      testFiles: testFilesOf,
      partOf: topOf,
      command(run) {
        const modules = run.files.map((file) => moduleName(run.part, file));
        const words = modules.length > 0 ? ["-m", "unittest", ...modules] : discovering(run.context, run.part);
        return launched(run, { words, modules, top: run.part });
      },
    }),
    testCommand: (context) =>
      [...new Set(testFilesOf(context).map((file) => topOf(context, file)))].map((top) =>
        python(context, discovering(context, top)),
      ),
    targetCommand(context, target) {
      const top = topOf(context, target);
      const selector = top === context.root ? [moduleName(top, target)] : ["-p", baseName(target)];
      return python(context, [...discovering(context, top), ...selector]);
    },
    targetProblem: nameProblem,
    targetFor: (context, test) => pathBeside(context, test, testFilesOf(context), join(context.root, "tests")),
  },
};

/** The runner of Python's standard library, in the environment that pytest would get. */
export const unittest: Stack = {
  profile,
  // Only their text tells whether tests are written for unittest or for pytest.
  wantsText: (path) =>
    describesProject(path) || (!isInstalled(path) && (isTestName(path) || baseName(path) === "Makefile")),
  signs: unittestSigns,
};
