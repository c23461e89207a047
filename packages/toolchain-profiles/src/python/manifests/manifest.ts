import { canonical, entriesAt, isObject, type JsonObject, parseToml, stringsIn } from "../../parsed-data.js";
import type { Manifest } from "../../profile.js";
import { baseName } from "../../repo-path.js";
import { type Declaration, declarationsIn, isIndexOption, linesOf, normalised } from "./declarations.js";
import { parseIni } from "./ini.js";
import { setupPyCode } from "./setup-py.js";

const CHECKERS = "pytest[^.]*|coverage|ruff|mypy|pydantic-mypy|(based)?pyright|ty|flake8|pylint|black|isort|tox";

const GUARDED_KEYS = new RegExp(
  `^(${[
    String.raw`tool\.(${CHECKERS})`,
    String.raw`.*\.pytest11|tool\.setuptools\.dynamic\.entry-points`,
    // These run the repository's own code during set-up, where it could tamper with a clean worktree.
    String.raw`build-system\.backend-path|tool\.setuptools\.cmdclass|tool\.poetry\.build|tool\.hatch\..*\bhooks`,
    // These say where every package comes from, pytest too. The last two are a Pipfile's.
    String.raw`tool\.uv\.(index.*|extra-index-url|find-links|pip|workspace)|tool\.poetry\.source|source|pipenv`,
  ].join("|")})$`,
);

const GUARDED_SECTIONS = /^(tool:)?(pytest|coverage|mypy|pydantic-mypy|flake8|pycodestyle|pylint|isort|tox|testenv)\b/;

/** Programs that decide whether a check passes. Their version may change, but not where they come from. */
const TEST_TOOLS = /^(pytest|pluggy|iniconfig|ruff|mypy)$/;
const STAND_IN = /[@/]|\.(whl|zip|gz)\b|"(path|file|git|url)":/;

interface Split {
  readonly guarded: readonly (readonly [string, string])[];
  readonly rest: unknown;
  /** Where dependencies come from, when that is said apart from their declarations. */
  readonly sources?: readonly Pick<Declaration, "name" | "text">[];
}

/** Splits a Python manifest into its dependencies and what decides how tests and gates run. */
export function readManifest(path: string, text: string): Manifest | undefined {
  const parts = split(path, text);
  if (!parts) return undefined;
  const byName = new Map<string, Set<string>>();
  for (const { name, text: spec } of [...declarationsIn(path, text), ...(parts.sources ?? [])])
    byName.set(name, (byName.get(name) ?? new Set<string>()).add(spec));
  const dependencies = [...byName].map(([name, specs]) => [name, [...specs].sort().join(", ")] as const);
  const standIns = [...byName]
    .filter(([name]) => TEST_TOOLS.test(name))
    .map(([name, specs]) => [`source of ${name}`, [...specs].filter((spec) => STAND_IN.test(spec)).join(", ")] as const)
    .filter(([, source]) => source !== "");
  return {
    dependencies: Object.fromEntries(dependencies),
    guarded: Object.fromEntries([...parts.guarded, ...standIns]),
    rest: canonical(parts.rest),
  };
}

function split(path: string, text: string): Split | undefined {
  const name = baseName(path);
  if (name === "pyproject.toml" || name === "Pipfile") {
    const toml = parseToml(text);
    return toml && splitToml(toml);
  }
  if (name === "setup.cfg") return splitSetupCfg(text);
  if (name === "setup.py") {
    // Deeper in a tree, this is also a common name for an ordinary module.
    const builds = path === name || /\b(setuptools|distutils|skbuild)\b/.test(text);
    return { guarded: builds ? [["the code of setup.py", setupPyCode(text)]] : [], rest: text };
  }
  const options = linesOf(text).filter(isIndexOption);
  return {
    guarded: options.length > 0 ? [["pip's options", options.join("\n")]] : [],
    rest: linesOf(text).filter((line) => !isIndexOption(line)),
  };
}

function splitToml(toml: JsonObject): Split {
  const guarded: [string, string][] = [];
  const rest: Record<string, unknown> = {};
  const visit = (key: string, value: unknown): void => {
    if (GUARDED_KEYS.test(key)) guarded.push([key, canonical(value)]);
    else if (isObject(value)) for (const [inner, each] of Object.entries(value)) visit(`${key}.${quoted(inner)}`, each);
    else rest[key] = value;
  };
  for (const [key, value] of Object.entries(toml)) visit(quoted(key), value);
  const overrides = stringsIn(rest["tool.uv.override-dependencies"]).join("\n");
  const sources = [
    ...entriesAt(toml, "tool.uv.sources").map(([name, value]) => ({ name: normalised(name), text: canonical(value) })),
    ...declarationsIn("requirements.txt", overrides),
  ];
  return { guarded, rest, sources };
}

/** Otherwise a top-level key "tool.pytest", which no tool reads, could stand in for the table. */
const quoted = (key: string): string => (key.includes(".") ? JSON.stringify(key) : key);

function splitSetupCfg(text: string): Split {
  const entries = [...parseIni(text)].flatMap(([section, values]) => {
    if (GUARDED_SECTIONS.test(section))
      return [{ key: `[${section}]`, value: canonical(Object.fromEntries(values)), isGuarded: true }];
    return [...values].map(([key, value]) => ({
      key: `[${section}] ${key}`,
      value,
      // configparser lends what is in [DEFAULT] to every section. `entry_points` here names a file of them.
      isGuarded: section === "DEFAULT" || /^(pytest11|cmdclass|entry[-_]points)$/i.test(key),
    }));
  });
  const pairs = (guarded: boolean) =>
    entries.filter(({ isGuarded }) => isGuarded === guarded).map(({ key, value }) => [key, value] as const);
  return { guarded: pairs(true), rest: pairs(false) };
}
