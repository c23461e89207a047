import type { Invocation, Place } from "../../profile.js";
import { declaredFault } from "../../recipe/declared-fault.js";
import type { Recipe, RecipeRun } from "../../recipe/recipe.js";
import { stableName } from "../../recipe/stable-name.js";
import { absolute, join, relative } from "../../repo-path.js";
import { inCheckout } from "../../reports/message.js";
import { assigned, wrapped } from "../../shell.js";
import { environmentOf } from "../install/environment.js";
import { sourceFolders } from "../run/invocation.js";
import { OWN_SOURCE } from "../run/own-source.js";
import { LAUNCHER, type LaunchSettings } from "./launcher.js";

/** As in an active environment. With no dependencies there is none, unless the user's own set-up makes one. */
const ACTIVATED = '[ ! -d "$venv" ] || export VIRTUAL_ENV="$venv" PATH="$venv/bin:$PATH"\nexec "$@"';

/** The project's Python, with these words. */
export function python(place: Place, words: readonly string[], env: Invocation["env"] = {}): Invocation {
  const { checkout, listing, root } = place;
  const { manager, top, installable } = environmentOf(listing, root);
  const program = manager === "none" ? "python3" : relative(root, join(top, ".venv/bin/python"));
  const isInstalled = manager !== "none" && installable;
  const hasSrc =
    sourceFolders(place).length > 1 && listing.files.some((file) => file.startsWith(`${join(root, "src")}/`));
  return wrapped(`${assigned({ venv: absolute(checkout, top, ".venv") })}\n${ACTIVATED}`, {
    argv: [program, ...words],
    cwd: root,
    env: { ...(hasSrc && !isInstalled && { PYTHONPATH: "src" }), ...env },
  });
}

/** The same command under the launcher, which reports what it ran. `top` is where `modules` are imported from. */
export function launched(
  { place, folder, destination }: RecipeRun,
  { words, modules, top }: { words: readonly string[]; modules: readonly string[]; top: string },
): ReturnType<Recipe["command"]> {
  const { checkout, listing } = place;
  const sources = [...new Set([top, ...sourceFolders(place)])].map((each) => absolute(checkout, each));
  const settings: LaunchSettings = { checkout, report: destination, sources, modules };
  const env = {
    PYTHONHASHSEED: "0",
    // Python trusts bytecode whose source has the same size and second. None is written, and none committed is read.
    PYTHONDONTWRITEBYTECODE: "1",
    ...(listing.files.some((each) => each.endsWith(".pyc")) && { PYTHONPYCACHEPREFIX: `${folder}/bytecode` }),
    // The launcher hears only of tests that run in its own process.
    DJANGO_TEST_PROCESSES: "1",
  };
  return {
    ...python(place, [`${folder}/launch.py`, ...words], env),
    files: {
      [`${folder}/launch.py`]: LAUNCHER,
      [`${folder}/brunch_own_source.py`]: OWN_SOURCE,
      [`${folder}/settings.json`]: JSON.stringify(settings),
    },
  };
}

/** How the launcher's report is read. */
export const launcherReport = {
  reportsIn: "file",
  // A test of an installed package's is still watched, and can be no target.
  fileOf: ({ file }, { place }) => inCheckout(file, place.checkout) ?? join(place.root, ".venv"),
  nameOf: ({ name }) => stableName(name.replace(/^(\w+)\.(?=test\w*$)/, "$1 › ")),
  faultIn: declaredFault,
} satisfies Partial<Recipe>;
