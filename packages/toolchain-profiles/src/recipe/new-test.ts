import type { Listing } from "../listing.js";
import type { NewTest, ProjectContext, Toolchain } from "../profile.js";
import { folderOf, isInside, relative } from "../repo-path.js";

/** A free path for a new test. `pathOf` gets the words of its name, which differ for an epic and a slice of one id. */
export const newTestPath = (
  { listing }: ProjectContext,
  { name, kind }: NewTest,
  pathOf: (words: readonly string[]) => string,
): string => freePath(listing, kind === "unit-test" ? name : `${name}-integration`, pathOf);

/** A path that no file has yet, made from a unit's id. `pathOf` gets the id's words, and a number if that is needed. */
export function freePath(listing: Listing, id: string, pathOf: (words: readonly string[]) => string): string {
  const words = id.toLowerCase().match(/[a-z0-9]+/g) ?? ["unit"];
  const taken = new Set(listing.files.map((file) => file.toLowerCase()));
  let path = pathOf(words);
  for (let count = 2; taken.has(path.toLowerCase()); count += 1) path = pathOf([...words, String(count)]);
  return path;
}

/** Words as the name of a class, which cannot start with a digit. */
export const className = (words: readonly string[]): string =>
  words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("")
    .replace(/^\d/, "Unit$&");

const NEUTRAL = /^(tests?|specs?|src|lib|app|unit|)$/;

/** Of the folders that hold these tests, the one that is about this work and nothing else; then the fullest. */
export function nearestFolder(tests: readonly string[], { near }: NewTest): string | undefined {
  const partsOf = (path: string): string[] => path.toLowerCase().split(/[/.]/);
  const nearby = new Set(near.flatMap(partsOf));
  const counts = new Map<string, number>();
  for (const folder of tests.map(folderOf)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  const ranked = [...counts].map(([folder, count]) => {
    const parts = partsOf(folder).filter((part) => !NEUTRAL.test(part));
    const shared = parts.filter((part) => nearby.has(part)).length;
    return { folder, count, shared, foreign: parts.length - shared };
  });
  ranked.sort(
    (a, b) => a.foreign - b.foreign || b.shared - a.shared || b.count - a.count || (a.folder < b.folder ? -1 : 1),
  );
  return ranked[0]?.folder;
}

/** A `targetProblem` for a runner that takes the files whose path from the project's root matches. */
export const nameRule =
  (pattern: RegExp, rule: string): Toolchain["targetProblem"] =>
  ({ root }, target) => {
    if (!isInside(root, target)) return `${target} is outside the project in ${root}.`;
    return pattern.test(relative(root, target)) ? undefined : `${target} would not be run: ${rule}.`;
  };
