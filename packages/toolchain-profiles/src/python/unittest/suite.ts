import type { ProjectFiles } from "../../listing.js";
import type { NewTest, ProjectContext } from "../../profile.js";
import { nearestFolder, newTestPath } from "../../recipe/new-test.js";
import { baseName, folderOf, isInside, join, relative, upwards } from "../../repo-path.js";
import { sourcesOf } from "../sources.js";

const SAMPLES = /(^|\/)(fixtures?|data|testdata|examples?|samples?|docs?|scripts|tools|benchmarks?)\//;

/** Whether unittest's discovery takes a file of this name. */
export const isTestName = (path: string): boolean => /^test\w*\.py$/.test(baseName(path));

/** A project's files that are named as tests, less samples. */
export const testFilesOf = ({ listing, root }: ProjectFiles): string[] =>
  sourcesOf(listing, root).filter((file) => isTestName(file) && !SAMPLES.test(relative(root, file)));

/** The folder that a file is imported from: the first above it that is no package. */
export const topOf = ({ listing, root }: ProjectFiles, file: string): string =>
  upwards(folderOf(file)).find((folder) => folder === root || !listing.files.includes(join(folder, "__init__.py"))) ??
  root;

/** The dotted name of a file, from a folder on Python's path. */
export const moduleName = (top: string, file: string): string =>
  relative(top, file).replace(/\.py$/, "").replaceAll("/", ".");

/** Why discovery would pass over a file of this name. */
export function nameProblem({ root }: ProjectContext, target: string): string | undefined {
  if (!isInside(root, target)) return `${target} is outside the project in ${root}.`;
  return isTestName(target)
    ? undefined
    : `unittest would not find ${target}: it takes only modules named test*.py, such as test_name.py.`;
}

/** A free path for a test beside the nearest of these, or else in `otherwise`. */
export const pathBeside = (
  context: ProjectContext,
  test: NewTest,
  tests: readonly string[],
  otherwise: string,
): string =>
  newTestPath(context, test, (words) => join(nearestFolder(tests, test) ?? otherwise, `test_${words.join("_")}.py`));
