import type { Invocation, ProjectContext } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import type { Recipe, RecipeRun } from "../../recipe/recipe.js";
import { absolute, join, relative } from "../../repo-path.js";
import { declaredFault } from "../../reports/junit-report.js";
import { inCheckout } from "../../reports/message.js";
import { stableName } from "../../reports/stable-names.js";
import { filesIn } from "../../scratch-folder.js";
import { assigned, wrapped } from "../../shell.js";
import { environmentOf } from "../install/environment.js";
import { repeatableEnvironment, sourceFolders } from "../run/invocation.js";

/** As in an active environment. With no dependencies there is none, unless the user's own set-up makes one. */
const ACTIVATED = '[ ! -d "$venv" ] || export VIRTUAL_ENV="$venv" PATH="$venv/bin:$PATH"\nexec "$@"';

/** The project's Python, with these words. */
export function python(context: ProjectContext, words: readonly string[], env: Invocation["env"] = {}): Invocation {
  const { checkout, listing, root } = context;
  const { manager, top, installable } = environmentOf(listing, root);
  const program = manager === "none" ? "python3" : relative(root, join(top, ".venv/bin/python"));
  const isInstalled = manager !== "none" && installable;
  const hasSrc =
    sourceFolders(context).length > 1 && listing.files.some((file) => file.startsWith(`${join(root, "src")}/`));
  return wrapped(`${assigned({ venv: absolute(checkout, top, ".venv") })}\n${ACTIVATED}`, {
    argv: [program, ...words],
    cwd: root,
    env: { ...(hasSrc && !isInstalled && { PYTHONPATH: "src" }), ...env },
  });
}

/** The same command under the launcher, which reports what it ran. `top` is where `modules` are imported from. */
export function launched(
  { context, folder, destination }: RecipeRun,
  { words, modules, top }: { words: readonly string[]; modules: readonly string[]; top: string },
): ReturnType<Recipe["command"]> {
  const { checkout } = context;
  const sources = [...new Set([top, ...sourceFolders(context)])].map((each) => absolute(checkout, each));
  const programs = { "launch.py": PROGRAMS.unittestLaunch, "brunch_own_source.py": PROGRAMS.pythonOwnSource };
  // The launcher hears only of tests that run in its own process.
  const env = { ...repeatableEnvironment(context, folder), DJANGO_TEST_PROCESSES: "1" };
  return {
    ...python(context, [`${folder}/launch.py`, ...words], env),
    files: filesIn(folder, programs, { checkout, report: destination, sources, modules }),
  };
}

/** How the launcher's report is read. */
export const launcherReport = {
  reportsIn: "file",
  // A test of an installed package's is still watched, and can be no target.
  fileOf: ({ file }, { context }) => inCheckout(file, context.checkout) ?? join(context.root, ".venv"),
  nameOf: ({ name }) => stableName(name.replace(/^(\w+)\.(?=test\w*$)/, "$1 › ")),
  faultIn: declaredFault,
} satisfies Partial<Recipe>;
