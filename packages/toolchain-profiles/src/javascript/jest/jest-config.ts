import type { Listing } from "../../listing.js";
import type { Place } from "../../profile.js";
import { fits, isInside, join, upwards } from "../../repo-path.js";
import { packageAt } from "../workspace/package-json.js";
import { stringsUnder, textsIn, withoutSections } from "../runner/config-text.js";
import type { ConfigOutline } from "../runner/covering.js";
import { commandsOf, type Discovery, type Suite } from "../runner/suites.js";
import { valuesOf } from "../scripts/arguments.js";
import { readJestCommand } from "./jest-command.js";

/** Fits the name of a file that Jest finds by itself. */
export const JEST_CONFIG = /^jest\.config\.([cm]?[jt]s|json)$/;

// Jest 29 and earlier find no .mjs or .cjs file by default.
const TEST_MATCH = ["**/__tests__/**/*.{js,jsx,ts,tsx}", "**/{*.,}{test,spec}.{js,jsx,ts,tsx}"];

/** Whether a file is named as Jest's tests are by default. */
export const isTestFile = fits("**/{__tests__/**/*,*.test,*.spec,test,spec}.{js,cjs,mjs,jsx,ts,cts,mts,tsx}");

/** The Jest configs in a folder, with their texts. One may be the `jest` key of package.json. */
export function configsIn(listing: Listing, folder: string): [string, string][] {
  const { jest } = packageAt(listing, folder).json;
  const own: [string, string][] = jest === undefined ? [] : [[join(folder, "package.json"), JSON.stringify(jest)]];
  return [...textsIn(listing, folder, JEST_CONFIG), ...own];
}

/** The projects and tests that a folder's configs list. */
export function outlineOf(listing: Listing, folder: string): ConfigOutline {
  const text = textIn(listing, folder);
  const files = configsIn(listing, folder).map(([file]) => file);
  return { files, projects: pathsUnder(text, "projects"), include: pathsUnder(text, "testMatch") };
}

/** Goes by `rootDir`, `roots`, `testMatch`, `testRegex` and the ignore patterns in the nearest config, and by the script. */
export function jestDiscovery(suite: Suite, { listing }: Place, folder: string): Discovery {
  const home = configsIn(listing, folder).length > 0 ? folder : suite.pack.folder;
  const text = textIn(listing, home);
  const commands = commandsOf(suite).map(readJestCommand);
  const flags = commands.flatMap((command) => command.flags);
  const setting = (key: string): string[] =>
    valuesOf(flags, `--${key}`).length > 0 ? valuesOf(flags, `--${key}`) : stringsUnder(text, key);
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
  const filters = paths.flatMap((path) => [searchesFor(join(path)), fits(join(suite.pack.folder, path))]);
  return {
    finds: (file) =>
      roots.some((root) => isInside(root, file)) &&
      [wanted, filters].every((list) => list.some((matches) => matches(file))) &&
      !unwanted.some((matches) => matches(file)),
    hints: [
      ...paths.filter((path) => /^[\w./*-]+$/.test(path)).map((path) => join(suite.pack.folder, path)),
      ...globs.map((glob) => fromBase(glob.replace(/^\*\*\/(?=\w)/, ""))),
      // With several roots, one is usually for the tests.
      ...roots.filter((root) => roots.length === 1 || /test|spec/.test(root)),
    ],
  };
}

const HOOKS =
  "setupFiles|setupFilesAfterEnv|globalSetup|globalTeardown|snapshotSerializers|snapshotResolver|preset|resolver|" +
  "runner|filter|testEnvironment|testRunner|testSequencer|testResultsProcessor";

/** The set-up files that a package's configs name. */
export function jestHooks({ pack }: Suite, { listing }: Place): string[] {
  const text = textIn(listing, pack.folder);
  const base = join(pack.folder, stringsUnder(text, "rootDir")[0] ?? "");
  return pathsUnder(text, HOOKS).map((path) => join(base, path));
}

const READS_TYPESCRIPT =
  /ts-jest|@swc\/jest|esbuild-jest|preset-typescript|react-scripts|jest-expo|next\/jest|preset-angular/;

/** Whether anything in or above a package lets Jest load TypeScript. */
export const loadsTypeScript = (listing: Listing, folder: string): boolean =>
  upwards(folder).some((each) =>
    READS_TYPESCRIPT.test([...packageAt(listing, each).dependencies.keys(), textIn(listing, each)].join(" ")),
  );

const textIn = (listing: Listing, folder: string): string =>
  configsIn(listing, folder)
    .map(([, text]) => withoutSections(text, "compilerOptions|tsconfig"))
    .join("\n");

const withoutRootDir = (path: string): string => path.replace(/^<rootDir>\/?/, "");

const pathsUnder = (text: string, keys: string): string[] => stringsUnder(text, keys).map(withoutRootDir);

/** Jest searches absolute paths, so a file's gets a slash in front. A malformed pattern finds nothing. */
function searchesFor(source: string): (file: string) => boolean {
  try {
    const pattern = new RegExp(source.replace(/^\/\//, "/"));
    return (file) => pattern.test(`/${file}`);
  } catch {
    return () => false;
  }
}
