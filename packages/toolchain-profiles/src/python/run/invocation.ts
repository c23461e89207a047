import { grouped } from "@brunchkit/documents/internal/grouped";
import { at } from "../../parsed-data.js";
import type { Invocation, ProjectContext, TestInvocation } from "../../profile.js";
import { PROGRAMS } from "../../programs.inlined.js";
import { absolute, isInside, join, relative } from "../../repo-path.js";
import { filesIn, scratchName } from "../../scratch-folder.js";
import { environmentOf } from "../install/environment.js";
import { pyprojectIn } from "../manifests/declarations.js";
import { pytestConfigOf } from "../pytest-config.js";
import { readPytestReport } from "./report.js";

/** Runs pytest on the whole suite, or once for each folder of targets: a conftest.py that fails stops a whole run. */
export function tests(
  context: ProjectContext,
  selection: readonly string[] | "all",
  scratch: string,
): TestInvocation[] {
  if (selection === "all") return [invocation(context, [], scratch)];
  // Given one path that is not there, pytest runs nothing.
  const present = [...new Set(selection)].filter((file) => context.listing.files.includes(file));
  const byFolder = grouped(present.map((file) => [join(file, ".."), file]));
  return [...byFolder.values()].map((targets) => invocation(context, targets, scratch));
}

/** pytest as people run it. */
export const testCommand = (context: ProjectContext): Invocation[] => [typed(context, [])];

/** The same, for one file. */
export const targetCommand = (context: ProjectContext, target: string): Invocation =>
  typed(context, [relative(context.root, target)]);

function typed(context: ProjectContext, paths: readonly string[]): Invocation {
  const { listing, root } = context;
  const { manager, top } = environmentOf(listing, root);
  const python = relative(root, join(top, ".venv/bin/python"));
  const folders = sourceFolders(context).map((folder) => relative(root, folder) || ".");
  return {
    argv: [...(manager === "none" ? ["pytest"] : [python, "-m", "pytest"]), ...paths],
    cwd: root,
    env: { PYTHONPATH: folders.join(":") },
  };
}

function invocation(context: ProjectContext, targets: readonly string[], scratch: string): TestInvocation {
  const { checkout, root, listing } = context;
  const { manager, top } = environmentOf(listing, root);
  const { file } = pytestConfigOf(listing, root);
  const folder = scratchName(scratch, "pytest", [root, targets]);
  const report = `${folder}/report.jsonl`;
  const settings = {
    checkout,
    report,
    venv: absolute(checkout, top, ".venv"),
    // Folders that go first on Python's path.
    sources: sourceFolders(context).map((each) => absolute(checkout, each)),
    // Left to search, pytest would pick its configuration by the paths given, and could find one above the worktree.
    options: [
      `-c${file === undefined ? `${folder}/empty.ini` : absolute(checkout, file)}`,
      `--rootdir=${relative(root, file === undefined ? root : join(file, "..")) || "."}`,
      `--confcutdir=${absolute(checkout, file === undefined || isInside(root, file) ? root : join(file, ".."))}`,
    ],
  };
  const start =
    manager === "none"
      ? ["pytest", `-c${folder}/empty.ini`, `${folder}/handover`]
      : [absolute(checkout, top, ".venv/bin/python"), `${folder}/launch.py`, "-m", "pytest"];
  const programs = {
    "launch.py": PROGRAMS.pytestLaunch,
    "brunch_plugin.py": PROGRAMS.pytestPlugin,
    "brunch_own_source.py": PROGRAMS.pythonOwnSource,
    "handover/conftest.py": PROGRAMS.pytestHandover,
    "empty.ini": "[pytest]\n",
  };
  return {
    argv: [...start, ...targets.map((target) => `./${relative(root, target)}`)],
    cwd: root,
    env: repeatableEnvironment(context, folder),
    files: filesIn(folder, programs, settings),
    report,
    read: (ended) => readPytestReport(ended, checkout, targets),
  };
}

/** The variables that make two runs of the same tests alike. `folder` is the invocation's own. */
export const repeatableEnvironment = ({ listing }: ProjectContext, folder: string): Record<string, string> => ({
  // Parameters that are taken from a set then come in the same order, and get the same ids, on every run.
  PYTHONHASHSEED: "0",
  // Python trusts bytecode whose source has the same size and second. None is written, and none committed is read.
  PYTHONDONTWRITEBYTECODE: "1",
  ...(listing.files.some((each) => each.endsWith(".pyc")) && { PYTHONPYCACHEPREFIX: `${folder}/bytecode` }),
});

/** The root, as under `python -m pytest`, and the `src` that installing the project would put on the path. */
export function sourceFolders({ listing, root }: ProjectContext): string[] {
  const exists = (name: string) => listing.files.includes(join(root, name));
  const pyproject = pyprojectIn(listing, root);
  const isPackaged =
    exists("setup.py") || ["project", "build-system", "tool.poetry"].some((path) => at(pyproject, path) !== undefined);
  return isPackaged && !exists("src/__init__.py") ? [root, join(root, "src")] : [root];
}
