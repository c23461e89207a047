import type { NewTest, ProjectContext } from "../profile.js";
import { baseName, fits, isInside, join, relative, upwards } from "../repo-path.js";
import { isInstalled } from "./paths.js";
import { type PytestConfig, pytestConfigOf } from "./pytest-config.js";
import { sourcesOf } from "./sources.js";

/** Why pytest could never collect this path along with the project's other tests. */
export function targetProblem(context: ProjectContext, target: string): string | undefined {
  const { listing, root } = context;
  const config = pytestConfigOf(listing, root);
  if (!isInside(root, join(target))) return `${target} is outside the project in ${root}.`;
  if (isInstalled(target)) return `${target} is among installed packages, which are never committed.`;
  if (/::|[[\]]/.test(target)) return `${target} has "::" or a bracket in it, which pytest takes for the id of a test.`;
  if (!target.endsWith(".py")) return `${target} is not a Python file. Name one test file, such as tests/test_name.py.`;
  if (!config.isTestFile(target))
    return `pytest would not find ${target}: it collects only files named ${config.patterns.join(" or ")}.`;
  if (config.allowsTwins) return undefined;
  if (baseName(target).slice(0, -3).includes("."))
    return `Python cannot import ${target}, which has a dot in its name.`;
  const twin = listing.files.includes(target) ? undefined : twinOf(context, config, target);
  return twin && `pytest cannot import both ${target} and ${twin}, as they have one module name. Choose another name.`;
}

/** A free path for a new test, in the folder and with the naming of the project's nearest tests. */
export function targetFor(context: ProjectContext, test: NewTest): string {
  const { listing, root } = context;
  const config = pytestConfigOf(listing, root);
  const tests = suiteOf(context, config).filter((file) => !SAMPLES.test(relative(root, file)));
  const folder = folderFor(context, config, tests, test);
  const pattern = patternFor(config, tests);
  const words = test.name.toLowerCase().match(/[a-z\d]+/g) ?? ["new"];
  // An epic may have the name of one of its slices.
  const stem = [...words, ...(test.kind === "integration-test" ? ["integration"] : [])].join("_");
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}_${count}`;
    // A pattern such as Django's "tests.py" leaves only the folder to tell one test from another.
    const path = pattern.includes("*")
      ? join(folder, pattern.replace("*", name).replaceAll("*", ""))
      : join(folder, name, pattern);
    const clashes = pattern.includes("*") && !config.allowsTwins && twinOf(context, config, path) !== undefined;
    if (!clashes && !listing.files.includes(path)) return path;
  }
}

const SAMPLES = /(^|\/)(fixtures?|data|testdata|examples?|samples?|docs?|scripts)\//;
const INTEGRATION = /(^|[/_])(integration|e2e|functional|acceptance|system)([/_]|$)/;

/** The test files that a plain `pytest` collects. */
function suiteOf({ listing, root }: ProjectContext, { testpaths, ignored, isTestFile }: PytestConfig): string[] {
  const searched = testpaths.map((path) => fits(`${path}/**`));
  const isSearched = (file: string) =>
    testpaths.length === 0 || testpaths.includes("") || searched.some((matches) => matches(file));
  return sourcesOf(listing, root).filter(
    (file) => isTestFile(file) && isSearched(file) && !ignored.some((path) => isInside(path, file)),
  );
}

/** pytest names a module from the first folder above it that is not a package, and cannot import two of one name. */
function twinOf(context: ProjectContext, config: PytestConfig, path: string): string | undefined {
  const moduleOf = (file: string) => {
    const isOutside = (folder: string) => !context.listing.files.includes(join(folder, "__init__.py"));
    return relative(upwards(join(file, "..")).find(isOutside) ?? "", file);
  };
  return suiteOf(context, config).find(
    (file) => file !== path && baseName(file) === baseName(path) && moduleOf(file) === moduleOf(path),
  );
}

function folderFor(
  { root }: ProjectContext,
  config: PytestConfig,
  tests: readonly string[],
  { kind, near }: NewTest,
): string {
  const counts = new Map<string, number>();
  for (const folder of tests.map((file) => join(file, ".."))) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  const nearby = new Set(near.flatMap((path) => relative(root, path).replace(/\.py$/, "").split("/")));
  const rank = ([folder, count]: [string, number]): number[] => {
    const path = relative(root, folder);
    const parts = path.split("/").filter((part) => !/^(tests?|src|unit|)$/.test(part) && !INTEGRATION.test(part));
    const shared = parts.filter((part) => nearby.has(part.replace(/^test_/, ""))).length;
    // First the right kind; then a folder that is about nothing else, and about as much of this work as can be.
    return [Number(INTEGRATION.test(path) === (kind === "integration-test")), shared - parts.length, shared, count];
  };
  const [best] = [...counts].sort((a, b) => {
    const ours = rank(a);
    const theirs = rank(b);
    return theirs.map((value, index) => value - (ours[index] ?? 0)).find(Boolean) ?? (a[0] < b[0] ? -1 : 1);
  });
  const configured = config.testpaths.find((path) => path !== root && !/[*?[]|\.\w+$/.test(path));
  return best?.[0] ?? configured ?? join(root, "tests");
}

/** The pattern of `python_files` that most tests follow. */
function patternFor({ patterns }: PytestConfig, tests: readonly string[]): string {
  const names = patterns.map(baseName).filter((pattern) => !/[?[]/.test(pattern));
  const open = names.filter((pattern) => pattern.includes("*"));
  const uses = (pattern: string) => tests.map(baseName).filter(fits(pattern)).length;
  const [best = "test_*.py"] = (open.length > 0 ? open : names).sort((a, b) => uses(b) - uses(a));
  return best.replace(/^(test)?\*(\.py)?$/, "test_*.py").replace(/\*$/, "*.py");
}
