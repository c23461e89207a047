import { objectOf, textsOf } from "../../parsed-data.js";
import type { ProjectContext } from "../../profile.js";
import { fits, isInside, join } from "../../repo-path.js";
import { reaches, valuesOf } from "../scripts/arguments.js";
import { CODE } from "../targets/examples.js";
import type { Package } from "../workspace/package-json.js";
import type { DenoCommand } from "./deno-command.js";
import { denoWorkspace } from "./deno-config.js";

/** The files that Deno takes for tests by their names. */
export const DISCOVERED = "**/{test,*.test,*_test,__tests__/**/*}.{js,cjs,mjs,jsx,ts,cts,mts,tsx}";

const isDiscovered = fits(DISCOVERED);

/** Whether Deno takes a file for a test by its name. */
export const isTestFile = (path: string): boolean => isDiscovered(path) && !/(^|\/)node_modules\//.test(path);

/** Whether a command's paths take in a file. One that they name outright, or by a glob, may be called anything. */
export const takes = (command: DenoCommand, file: string): boolean =>
  (isTestFile(file) && reaches(command, file)) ||
  (CODE.test(file) && command.paths.some((path) => CODE.test(path) && reaches({ ...command, paths: [path] }, file)));

/** The folders and globs, from the repository root, to which a config confines its tests. */
export const includedIn = ({ folder, json }: Package): string[] =>
  textsOf(objectOf(json.test).include).map((path) => join(folder, path));

/** Tells whether the configs and `--ignore` let a command run a file. As in Deno, its own paths override `include`. */
export function admission(context: ProjectContext): (command: DenoCommand, file: string) => boolean {
  const packages = denoWorkspace(context);
  return (command, file) => {
    const names = (cwd: string, paths: readonly string[]): boolean => paths.length > 0 && reaches({ cwd, paths }, file);
    const above = packages.filter(({ folder }) => isInside(folder, file));
    const include = above.map(includedIn).findLast((paths) => paths.length > 0);
    const isIncluded = include === undefined || names("", include) || names(command.cwd, command.paths);
    // The last pattern that fits decides, and one that starts with "!" takes a path back.
    const verdicts = above.flatMap(({ folder, json }) =>
      [...(json.vendor === true ? ["vendor"] : []), ...textsOf(json.exclude), ...textsOf(objectOf(json.test).exclude)]
        .filter((path) => names(folder, [path.replace(/^!/, ""), `${path.replace(/^!/, "")}/**`]))
        .map((path) => path.startsWith("!")),
    );
    const ignored = valuesOf(command.flags, "--ignore").flatMap((paths) => paths.split(","));
    return isIncluded && verdicts.at(-1) !== false && !names(command.cwd, ignored);
  };
}
