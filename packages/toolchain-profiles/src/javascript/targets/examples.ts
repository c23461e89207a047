import type { NewTest } from "../../profile.js";
import { baseName, join } from "../../repo-path.js";

/** A test that shows how a package places and names its tests. */
export interface Example {
  /** From its package. */
  readonly path: string;
  readonly folder: string;
  /** It is beside the code, in a `__tests__` folder beside the code, or in a folder that is only for tests. */
  readonly style: "beside" | "nested" | "apart";
}

/** Fits the name of a JavaScript or TypeScript file. */
export const CODE = /\.[cm]?[jt]sx?$/;

const TEST_FOLDER = /^(.*?(^|\/)(tests?|specs?|__tests__))(\/|$)/;
/** Support files, and tests that are often another runner's. */
const NO_EXAMPLE = /(^|\/)_*(fixtures?|helpers?|mocks?|support|testdata|node_modules|e2e|cypress|playwright)_*\//;

/** The tests among a package's files that a new test of this kind should resemble. */
export function examplesIn(
  files: readonly string[],
  finds: (path: string) => boolean,
  isTestFile: (path: string) => boolean,
  kind: NewTest["kind"],
): Example[] {
  const code = files.filter((file) => CODE.test(file));
  const tests = new Set(code.filter((file) => finds(file) || isTestFile(file)));
  const withSource = new Set(code.filter((file) => !tests.has(file)).map((file) => join(file, "..")));
  const wishes = [
    finds,
    (path: string) => /test|spec/.test(baseName(path)),
    (path: string) => /integration/.test(path) === (kind === "integration-test"),
  ];
  return wishes
    .reduce(
      (paths, wish) => (paths.some(wish) ? paths.filter(wish) : paths),
      [...tests].filter((path) => !NO_EXAMPLE.test(path)),
    )
    .map((path) => {
      const folder = join(path, "..");
      if (/.\/__tests__$/.test(folder)) return { path, folder, style: "nested" };
      return { path, folder, style: withSource.has(folder) && !TEST_FOLDER.test(folder) ? "beside" : "apart" };
    });
}

/** The folders that the examples point to, best first, for a test of the code in the folder `beside`. */
export function foldersLike(examples: readonly Example[], beside: string | undefined, kind: NewTest["kind"]): string[] {
  const [style] = byFrequency(examples.map((example) => example.style));
  const used = byFrequency(examples.filter((example) => example.style === style).map(({ folder }) => folder));
  if (style === "apart") {
    const mirror = beside?.replace(/^(src|lib|source)(\/|$)/, "");
    const mirrors = used.filter((folder) => mirror && folder.endsWith(`/${mirror}`));
    const tops = used.filter((folder) => TEST_FOLDER.exec(folder)?.[1] === folder || baseName(folder) === "unit");
    return [...mirrors, ...(kind === "unit-test" ? tops : []), ...used];
  }
  if (style === undefined || beside === undefined) return used;
  return [style === "nested" ? join(beside, "__tests__") : beside, ...used];
}

/** The distinct values, the most frequent first, and otherwise in the order given. */
export function byFrequency<T>(values: readonly T[]): T[] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([value]) => value);
}
