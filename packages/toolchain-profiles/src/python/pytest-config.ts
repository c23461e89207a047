import { firstIn, type Listing } from "../listing.js";
import { at, isObject, type JsonObject, parseToml, stringsIn, textOf } from "../parsed-data.js";
import { baseName, fits, isInside, join, upwards } from "../repo-path.js";
import { environmentOf } from "./install/environment.js";
import { parseIni } from "./manifests/ini.js";
import { PYTEST_CONFIGS } from "./paths.js";

/** The settings that decide which files pytest collects. Paths are from the repository root. */
export interface PytestConfig {
  /** Undefined where the project has none, and pytest's defaults hold. */
  readonly file: string | undefined;
  /** The patterns of `python_files`. */
  readonly patterns: readonly string[];
  readonly testpaths: readonly string[];
  /** What `--ignore` in `addopts` leaves out. */
  readonly ignored: readonly string[];
  /** Whether two test modules may share a name, as they may under `--import-mode=importlib`. */
  readonly allowsTwins: boolean;
  readonly isTestFile: (path: string) => boolean;
}

/** The configuration of the project at `root`: the nearest at or above it, or else the one in its tests folder. */
export function pytestConfigOf(listing: Listing, root: string): PytestConfig {
  const [found] = [...upwards(root), join(root, "tests"), join(root, "test")].flatMap((folder) =>
    PYTEST_CONFIGS.flatMap((name) => {
      const file = join(folder, name);
      const text = listing.texts.get(file);
      const settings = text === undefined ? undefined : settingsIn(name, text);
      return settings ? [{ file, folder, settings }] : [];
    }),
  );
  const words = (key: string): string[] => {
    const value = found?.settings[key];
    const split = textOf(value).match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
    return [...stringsIn(value), ...split.map((word) => word.replace(/["']/g, ""))];
  };
  const patterns = words("python_files").length > 0 ? words("python_files") : ["test_*.py", "*_test.py"];
  const matchers = patterns.map((pattern) => fits(`**/${pattern}`));
  const addopts = words("addopts").join("\n");
  return {
    file: found?.file,
    patterns,
    // pytest reads `testpaths` only when it is started in the folder of its configuration.
    testpaths: found?.folder === root ? words("testpaths").map((path) => join(root, path)) : [],
    ignored: [...addopts.matchAll(/^--ignore[=\n](.+)/gm)].map(([, path = ""]) => join(root, path)),
    allowsTwins: /^--import-mode[=\n]importlib$/m.test(addopts),
    isTestFile: (path) =>
      path.endsWith(".py") && baseName(path) !== "conftest.py" && matchers.some((matches) => matches(path)),
  };
}

function settingsIn(name: string, text: string): JsonObject | undefined {
  const always = name.includes("pytest") ? {} : undefined;
  if (!name.endsWith(".toml")) {
    const section = parseIni(text).get(name === "setup.cfg" ? "tool:pytest" : "pytest");
    return section ? Object.fromEntries(section) : always;
  }
  const table = at(parseToml(text), name === "pyproject.toml" ? "tool.pytest" : "pytest");
  if (!isObject(table)) return always;
  return isObject(table.ini_options) ? table.ini_options : table;
}

/** How a project shows that it has set pytest up, as a clause for a message. Undefined if it has not. */
export function pytestSetUp(listing: Listing, root: string): string | undefined {
  const config = pytestConfigOf(listing, root);
  if (config.file !== undefined && isInside(root, config.file)) return `${config.file} configures pytest`;
  const dependency = ["pytest", "pytest-django"].find(environmentOf(listing, root).has);
  if (dependency !== undefined) return `${root === "" ? "the project" : root} depends on ${dependency}`;
  const conftest = firstIn(listing, root, ["conftest.py", "tests/conftest.py", "test/conftest.py"]);
  return conftest && `there is a ${conftest}`;
}
