import type { Listing } from "../../listing.js";
import type { Place } from "../../profile.js";
import { baseName, fits, join } from "../../repo-path.js";
import { SOURCE } from "../ecosystem.js";
import { stringsIn, stringsUnder, textsIn, withoutSections } from "../runner/config-text.js";
import type { ConfigOutline } from "../runner/covering.js";
import { commandsOf, type Discovery, type Suite } from "../runner/suites.js";
import { valuesOf } from "../scripts/arguments.js";
import { readVitestArguments } from "./vitest-command.js";

/** Fits the name of a file that Vitest may take its settings from. */
export const VITEST_CONFIG = /^(vite\.config|vitest\.(config|workspace|projects))\.([cm]?[jt]s|json)$/;

const INCLUDE = `**/*.{test,spec}.${SOURCE}`;

/** Whether Vitest takes a file for a test by default. */
export const isTestFile = fits(INCLUDE);

/** The Vitest configs in a folder, with their texts. A Vite config is one only if it has a `test` section. */
export const configsIn = (listing: Listing, folder: string): [string, string][] =>
  textsIn(listing, folder, VITEST_CONFIG).filter(
    ([file, text]) => baseName(file).startsWith("vitest") || /\btest\s*:/.test(text),
  );

/** The projects and tests that a folder's configs list. */
export function outlineOf(listing: Listing, folder: string): ConfigOutline {
  const files = configsIn(listing, folder).map(([file]) => file);
  const text = textIn(listing, folder);
  const listsProjects = files.some((file) => /(workspace|projects)\.\w+$/.test(file));
  return {
    files,
    projects: listsProjects ? stringsIn(text) : stringsUnder(text, "projects|workspace"),
    // A plugin's `include` has the same name, and seldom has a folder.
    include: stringsUnder(text, "include").filter((glob) => /\/|test|spec/.test(glob)),
  };
}

/** Goes by `include`, `exclude` and `dir` in the nearest config, and by the script's filters. */
export function vitestDiscovery(suite: Suite, { listing }: Place, folder: string): Discovery {
  const home = configsIn(listing, folder).length > 0 ? folder : suite.pack.folder;
  const text = textIn(listing, home);
  const commands = commandsOf(suite).map(({ words }) => readVitestArguments(words));
  const given = commands.flatMap(({ flags }) => [...valuesOf(flags, "--dir"), ...valuesOf(flags, "--root")]);
  const base = join(home, [...given, ...stringsUnder(text, "dir|root")][0] ?? "");
  const { include } = outlineOf(listing, home);
  const globs = (include.length > 0 ? include : [INCLUDE]).map((glob) => join(base, glob));
  const wanted = globs.map(fits);
  const unwanted = stringsUnder(text, "exclude").map((glob) => fits(join(base, glob)));
  const filters = commands.flatMap((command) => (command.filters.length > 0 ? command.filters : [""]));
  return {
    finds: (file) =>
      wanted.some((matches) => matches(file)) &&
      !unwanted.some((matches) => matches(file)) &&
      filters.some((filter) => file.includes(join(filter)) || fits(join(suite.pack.folder, filter))(file)),
    hints: [...filters.filter(Boolean).map((filter) => join(suite.pack.folder, filter)), ...globs],
  };
}

/** The set-up files that a package's configs name. */
export const vitestHooks = ({ pack }: Suite, { listing }: Place): string[] =>
  stringsUnder(textIn(listing, pack.folder), "setupFiles|globalSetup|snapshotSerializers|environment|runner").map(
    (path) => join(pack.folder, path),
  );

const textIn = (listing: Listing, folder: string): string =>
  configsIn(listing, folder)
    .map(([, text]) => withoutSections(text, "coverage|typecheck|benchmark|optimizeDeps|deps|build"))
    .join("\n");
