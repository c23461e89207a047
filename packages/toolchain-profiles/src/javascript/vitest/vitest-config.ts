import type { Listing } from "../../listing.js";
import type { ProjectContext } from "../../profile.js";
import { baseName, fits, join } from "../../repo-path.js";
import { type Config, configsOf, sets, stringsUnder } from "../config/config.js";
import { SOURCE } from "../ecosystem.js";
import { commandsOf, type ConfigOutline, type Discovery, type Suite } from "../runner/suites.js";
import { valuesOf } from "../scripts/arguments.js";
import { readVitestCommand } from "./vitest-command.js";

/** Fits the name of a file that Vitest finds by itself, or that a script may name, such as vitest.unit.config.ts. */
export const VITEST_CONFIG =
  /^(vite\.([\w-]+\.)?config|vitest[\w.-]*\.(config|workspace|projects))[\w.-]*\.([cm]?[jt]s|json)$/;

const FOUND_BY_ITSELF = /^(vite\.config|vitest\.(config|workspace|projects))\.([cm]?[jt]s|json)$/;

const foreign = ["coverage", "typecheck", "benchmark", "optimizeDeps", "deps", "build"];

const INCLUDE = `**/*.{test,spec}.${SOURCE}`;

/** Whether Vitest takes a file for a test by default. */
export const isTestFile = fits(INCLUDE);

/** The Vitest configs in a folder. A Vite config is one only if it has a `test` section. */
export const configsIn = (listing: Listing, folder: string): Config[] =>
  configsOf(listing, folder, { name: FOUND_BY_ITSELF, foreign }).filter(
    (config) => baseName(config.file).startsWith("vitest") || sets([config], "test"),
  );

/** The projects and tests that a folder's configs list. */
export function outlineOf(listing: Listing, folder: string): ConfigOutline {
  const configs = configsIn(listing, folder);
  const lists = configs.filter(({ file }) => /(workspace|projects)\.\w+$/.test(file));
  const listed = [...lists.flatMap((list) => list.listed()), ...stringsUnder(configs, "projects", "workspace")];
  const hasProjects = lists.length > 0 || sets(configs, "projects") || sets(configs, "workspace");
  return {
    files: configs.map(({ file }) => file),
    // A project that is written out in place names its folder as its root.
    projects: hasProjects ? [...listed, ...stringsUnder(configs, "root", "dir", "extends")] : [],
    // A plugin's `include` has the same name, and seldom has a folder.
    include: stringsUnder(configs, "include").filter((glob) => /\/|test|spec/.test(glob)),
  };
}

/** Goes by `include`, `exclude` and `dir` in the nearest config, and by the script's filters. */
export function vitestDiscovery(suite: Suite, { listing }: ProjectContext, folder: string): Discovery {
  const home = configsIn(listing, folder).length > 0 ? folder : suite.pack.folder;
  const configs = configsIn(listing, home);
  const commands = commandsOf(suite).map(readVitestCommand);
  const given = commands.flatMap(({ flags }) => [...valuesOf(flags, "--dir"), ...valuesOf(flags, "--root")]);
  const base = join(home, [...given, ...stringsUnder(configs, "dir", "root")][0] ?? "");
  const { include } = outlineOf(listing, home);
  const globs = (include.length > 0 ? include : [INCLUDE]).map((glob) => join(base, glob));
  const wanted = globs.map(fits);
  const unwanted = stringsUnder(configs, "exclude").map((glob) => fits(join(base, glob)));
  const filters = commands.flatMap((command) => (command.paths.length > 0 ? command.paths : [""]));
  return {
    finds: (file) =>
      wanted.some((matches) => matches(file)) &&
      !unwanted.some((matches) => matches(file)) &&
      filters.some((filter) => file.includes(join(filter)) || fits(join(suite.pack.folder, filter))(file)),
    hints: [...filters.filter(Boolean).map((filter) => join(suite.pack.folder, filter)), ...globs],
  };
}

/** The set-up files that a package's configs name. */
export function vitestHooks({ pack }: Suite, { listing }: ProjectContext): string[] {
  const configs = configsOf(listing, pack.folder, { name: VITEST_CONFIG, foreign });
  const paths = stringsUnder(configs, "setupFiles", "globalSetup", "snapshotSerializers", "environment", "runner");
  return ["", ...stringsUnder(configs, "root")].flatMap((root) => paths.map((path) => join(pack.folder, root, path)));
}
