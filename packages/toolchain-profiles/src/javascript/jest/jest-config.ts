import type { Listing } from "../../listing.js";
import type { ProjectContext } from "../../profile.js";
import { fits, isInside, join, upwards } from "../../repo-path.js";
import { type Config, configsOf, sets, stringsUnder } from "../config/config.js";
import { searchesFor } from "../runner/path-patterns.js";
import { commandsOf, type ConfigOutline, type Discovery, type Suite } from "../runner/suites.js";
import { valuesOf } from "../scripts/arguments.js";
import { packageAt } from "../workspace/package-json.js";
import { asksFor, readJestCommand } from "./jest-command.js";

/** Fits the name of a file that Jest finds by itself, or that a script may name, such as jest.unit.config.js. */
export const JEST_CONFIG = /^jest([\w.-]*[.-]config[\w.-]*\.[cm]?[jt]s|[\w.-]*\.json)$/;

const KIND = {
  name: /^jest\.config\.([cm]?[jt]s|json)$/,
  manifestKey: "jest",
  foreign: ["compilerOptions", "tsconfig"],
};

// Jest 29 and earlier find no .mjs or .cjs file by default.
const TEST_MATCH = ["**/__tests__/**/*.{js,jsx,ts,tsx}", "**/{*.,}{test,spec}.{js,jsx,ts,tsx}"];

/** Whether a file is named as Jest's tests are by default. */
export const isTestFile = fits("**/{__tests__/**/*,*.test,*.spec,test,spec}.{js,cjs,mjs,jsx,ts,cts,mts,tsx}");

/** The Jest configs in a folder. One may be the `jest` key of package.json. */
export const configsIn = (listing: Listing, folder: string): Config[] => configsOf(listing, folder, KIND);

/** The projects and tests that a folder's configs list. */
export function outlineOf(listing: Listing, folder: string): ConfigOutline {
  const configs = configsIn(listing, folder);
  return {
    files: configs.map(({ file }) => file),
    // A project that is written out in place names its folder as its root.
    projects: sets(configs, "projects") ? pathsUnder(configs, "projects", "rootDir", "roots") : [],
    include: pathsUnder(configs, "testMatch"),
  };
}

/** Goes by `rootDir`, `roots`, `testMatch`, `testRegex` and the ignore patterns in the nearest config, and by the script. */
export function jestDiscovery(suite: Suite, { listing }: ProjectContext, folder: string): Discovery {
  const home = configsIn(listing, folder).length > 0 ? folder : suite.pack.folder;
  const configs = configsIn(listing, home);
  const commands = commandsOf(suite).map(readJestCommand);
  const flags = commands.flatMap((command) => command.flags);
  const setting = (key: string): string[] =>
    valuesOf(flags, `--${key}`).length > 0 ? valuesOf(flags, `--${key}`) : stringsUnder(configs, key);
  const base = join(home, setting("rootDir")[0] ?? "");
  const fromBase = (path: string): string => join(base, withoutRootDir(path));
  const expressions = (key: string) => setting(key).map((each) => searchesFor(each.replace("<rootDir>", `/${base}`)));

  const given = commands.some(({ program }) => program === "react-scripts") ? ["src"] : setting("roots");
  const roots = (given.length > 0 ? given : [""]).map(fromBase);
  const globs = setting("testMatch").filter((glob) => !glob.startsWith("!"));
  const named = [
    ...globs.map((glob) => fits(glob.startsWith("**") ? glob : fromBase(glob))),
    ...expressions("testRegex"),
  ];
  const wanted = named.length > 0 ? named : TEST_MATCH.map(fits);
  const unwanted = expressions("testPathIgnorePatterns");
  const paths = commands.flatMap((command) => (command.paths.length > 0 ? command.paths : [""]));
  return {
    finds: (file) =>
      roots.some((root) => isInside(root, file)) &&
      wanted.some((matches) => matches(file)) &&
      commands.some((command) => asksFor(command, file)) &&
      !unwanted.some((matches) => matches(file)),
    hints: [
      ...paths.filter((path) => /^[\w./*-]+$/.test(path)).map((path) => join(suite.pack.folder, path)),
      ...globs.map((glob) => fromBase(glob.replace(/^\*\*\/(?=\w)/, ""))),
      // With several roots, one is usually for the tests.
      ...roots.filter((root) => roots.length === 1 || /test|spec/.test(root)),
    ],
  };
}

const HOOKS = [
  "setupFiles",
  "setupFilesAfterEnv",
  "setupTestFrameworkScriptFile",
  "globalSetup",
  "globalTeardown",
  "preset",
  "snapshotSerializers",
  "snapshotResolver",
  "resolver",
  "runner",
  "filter",
  "testEnvironment",
  "testRunner",
  "testSequencer",
  "testResultsProcessor",
];

/** The set-up files that a package's configs name. A path is from `rootDir`, unless it was built from `__dirname`. */
export function jestHooks({ pack }: Suite, { listing }: ProjectContext): string[] {
  const configs = configsOf(listing, pack.folder, { ...KIND, name: JEST_CONFIG });
  const paths = pathsUnder(configs, ...HOOKS);
  return ["", ...pathsUnder(configs, "rootDir")].flatMap((root) => paths.map((path) => join(pack.folder, root, path)));
}

const READS_TYPESCRIPT =
  /ts-jest|@swc\/jest|esbuild-jest|preset-typescript|react-scripts|jest-expo|next\/jest|preset-angular/;

/** Whether anything in or above a package lets Jest load TypeScript. */
export const loadsTypeScript = (listing: Listing, folder: string): boolean =>
  upwards(folder).some((each) => {
    const { dependencies } = packageAt(listing, each);
    const configured = configsIn(listing, each).flatMap(({ settings }) => settings.flatMap(({ strings }) => strings()));
    return [...dependencies.keys(), ...configured].some((name) => READS_TYPESCRIPT.test(name));
  });

const withoutRootDir = (path: string): string => path.replace(/^<rootDir>\/?/, "");

const pathsUnder = (configs: readonly Config[], ...keys: readonly string[]): string[] =>
  stringsUnder(configs, ...keys).map(withoutRootDir);
