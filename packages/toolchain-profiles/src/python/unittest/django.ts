import type { NewTest, ProjectContext } from "../../profile.js";
import { recipeTests } from "../../recipe/recipe.js";
import { folderNear, folderOf, isInside, join, upwards } from "../../repo-path.js";
import type { Stack } from "../../stack.js";
import { djangoScriptOf, OWN_SCRIPTS } from "./django-script.js";
import { launched, launcherReport, python } from "./launch.js";
import { djangoSigns } from "./signs.js";
import { moduleName, nameProblem, pathBeside, testFilesOf, topOf } from "./suite.js";
import { unittest, UNITTEST_CONVENTIONS } from "./unittest.js";

const conventions = `Tests use Django's runner: methods named test_* of a django.test.TestCase or SimpleTestCase, in files named test_*.py. Each folder above one needs an __init__.py.
A change to a model needs its migration, where the app has migrations.
${UNITTEST_CONVENTIONS}`;

const wordsOf = ({ listing, root }: ProjectContext): readonly string[] =>
  djangoScriptOf(listing, root)?.words ?? ["manage.py", "test"];

/** A script in a folder of tests that is no package imports them from there. Otherwise a label is from the root. */
function labelOf(context: ProjectContext, file: string): string {
  const top = topOf(context, file);
  const script = djangoScriptOf(context.listing, context.root);
  return moduleName(
    top === join(context.root, "src") || (script && top === folderOf(script.file)) ? top : context.root,
    file,
  );
}

/** Django's test runner, started as the project starts it. */
export const django: Stack = {
  profile: {
    ...unittest.profile,
    id: "django",
    conventions,
    configFiles: [...unittest.profile.configFiles, "manage.py", ...OWN_SCRIPTS],
    toolchain: {
      ...unittest.profile.toolchain,
      tests: recipeTests({
        ...launcherReport,
        id: "django",
        testFiles: testFilesOf,
        command(run) {
          const modules = run.files.map((file) => labelOf(run.context, file));
          return launched(run, { words: [...wordsOf(run.context), ...modules], modules, top: run.context.root });
        },
        remedies: {
          unreported:
            "The script ran no unittest suite to its end in its own process: it exited early, or runs its tests in another.",
        },
      }),
      testCommand: (context) => (testFilesOf(context).length > 0 ? [python(context, wordsOf(context))] : []),
      targetCommand: (context, target) => python(context, [...wordsOf(context), labelOf(context, target)]),
      targetProblem,
      targetFor,
    },
  },
  wantsText: (path) => /(^|\/)(manage|run_?tests)\.py$/.test(path),
  signs: djangoSigns,
};

function targetProblem(context: ProjectContext, target: string): string | undefined {
  const twin = `${folderOf(target)}.py`;
  return context.listing.files.includes(twin)
    ? `Python cannot import both ${target} and ${twin}. Put the test beside ${twin}.`
    : nameProblem(context, target);
}

/** In the app that the work is in, if tests are kept in apps; else with the project's other tests. */
function targetFor(context: ProjectContext, test: NewTest): string {
  const { listing, root } = context;
  const tests = testFilesOf(context);
  const isApp = (folder: string): boolean =>
    ["apps.py", "models.py"].some(
      (name) => listing.files.includes(join(folder, name)) || test.near.includes(join(folder, name)),
    );
  const app = test.near.flatMap((path) => upwards(folderNear(path))).find((folder) => folder !== root && isApp(folder));
  const isCentral = tests.some((file) => isInside(join(root, "tests"), file));
  const own = tests.filter((file) => app !== undefined && isInside(app, file));
  return pathBeside(context, test, app === undefined || (own.length === 0 && isCentral) ? tests : own, app ?? root);
}
