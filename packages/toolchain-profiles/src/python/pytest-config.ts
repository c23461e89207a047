import { isObject, type JsonObject, textOf } from "../json.js";
import type { Listing } from "../listing.js";
import { baseName, fits, join, upwards } from "../repo-path.js";
import { parseToml } from "../toml.js";
import { parseIni } from "./manifests/ini.js";
import { at, stringsIn } from "./manifests/toml.js";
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
