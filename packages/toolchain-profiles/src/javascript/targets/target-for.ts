import picomatch from "picomatch/posix.js";
import type { NewTest, ProjectContext } from "../../profile.js";
import { baseName, isInside, join, relative } from "../../repo-path.js";
import { type Discovery, type Runner, suiteRuns, suitesOf } from "../runner/suites.js";
import type { Package } from "../workspace/package-json.js";
import { dependenciesFirst } from "../workspace/workspace.js";
import { byFrequency, CODE, type Example, examplesIn, foldersLike } from "./examples.js";
import { namesLike } from "./names.js";

/** A path for a new test: like its package's other tests, found by the runner, and not taken. */
export function targetFor(context: ProjectContext, test: NewTest, runner: Runner): string {
  const { files } = context.listing;
  const packs = suitesOf(context, runner).map(({ pack }) => pack);
  const packages = packs.map(({ folder }) => folder);
  const ownerOf = (path: string): string => packageOf(path, packages) ?? context.root;
  const filesOf = (folder: string): string[] =>
    files.filter((file) => isInside(folder, file) && ownerOf(file) === folder).map((file) => relative(folder, file));
  const discoveryIn = (folder: string): Discovery => {
    const [suite] = suiteRuns(context, [join(folder, "package.json")], runner);
    const { finds, hints } = suite ? runner.discovery(suite, context, folder) : { finds: () => true, hints: [] };
    return {
      finds: (path) => finds(join(folder, path)),
      hints: hints.filter((hint) => isInside(folder, hint)).map((hint) => relative(folder, hint)),
    };
  };
  const examplesOf = (folder: string): Example[] =>
    examplesIn(filesOf(folder), discoveryIn(folder).finds, runner.isTestFile, test.kind);

  const written = test.near.map((path) => join(path)).filter((path) => isInside(context.root, path));
  const code = written.filter((path) => CODE.test(path));
  const owners = byFrequency((code.length > 0 ? code : written).map(ownerOf));
  const hasTests = (folder: string): boolean => examplesOf(folder).length > 0;
  // Such a test may need several packages. A root with no tests can seldom import them, and its script would not run it.
  const isWide = owners.length === 0 || (test.kind === "integration-test" && owners.length > 1);
  const widest = (): string | undefined =>
    hasTests(context.root) ? context.root : outermost(owners.length > 0 ? owners : packages.filter(hasTests), packs);
  const home = (isWide ? widest() : owners[0]) ?? context.root;

  // A package with no tests yet, or that is yet to be made, does as the others do.
  const own = examplesOf(home);
  const others = own.length > 0 || home === context.root ? [] : packages.filter((folder) => folder !== context.root);
  const [model] = others
    .map((folder) => ({ folder, examples: examplesOf(folder) }))
    .sort((a, b) => b.examples.length - a.examples.length);
  const examples = model?.examples ?? own;
  const { finds, hints } = discoveryIn(packages.includes(home) ? home : (model?.folder ?? home));

  const near = written.filter((path) => ownerOf(path) === home).map((path) => relative(home, path));
  const subject = near.find((path) => CODE.test(path) && !runner.isTestFile(path));
  const beside = subject === undefined ? near.map(folderOf).find(Boolean) : join(subject, "..");
  const folders = [
    ...foldersLike(examples, beside, test.kind),
    ...hints.map(folderOf).filter(Boolean),
    "tests",
    "test",
    ...[beside ?? "src", "src", ""].flatMap((folder) => [folder, join(folder, "__tests__")]),
  ].filter((folder) => !/(^|\/)(dist|build|out)(\/|$)/.test(folder));

  const sources = subject === undefined ? filesOf(home) : [subject];
  const typed = sources.some((file) => /(?<!\.d|\.config)\.[cm]?tsx?$|^tsconfig\.json$/.test(file));
  const endings = runner.endings(context, home, typed);
  const taken = new Set(files);
  for (let count = 1; ; count++) {
    const name = count === 1 ? test.name : `${test.name}-${count}`;
    const paths = folders.flatMap((folder) =>
      namesLike({ ...test, name }, { examples, hints, endings, subject, folder }).map((each) => join(folder, each)),
    );
    // Where nothing fits, the config was misread, and the tests that are there are the better guide.
    const target = join(home, paths.find(finds) ?? paths[0] ?? "");
    if (!taken.has(target)) return target;
  }
}

/** The first of the folders whose package depends on the most of the others, directly or not. */
function outermost(folders: readonly string[], packs: readonly Package[]): string | undefined {
  const reach = (folder: string): number => {
    const own = packs.filter((pack) => pack.folder === folder);
    return dependenciesFirst(own, packs).filter((pack) => pack.folder !== folder && folders.includes(pack.folder))
      .length;
  };
  return folders.map((folder) => ({ folder, reach: reach(folder) })).sort((a, b) => b.reach - a.reach)[0]?.folder;
}

/** The innermost member that holds a path. A folder beside the members is taken for one that is yet to be made. */
function packageOf(path: string, [root = "", ...members]: readonly string[]): string | undefined {
  const member = members.findLast((folder) => isInside(folder, path));
  const parent = members.map((folder) => join(folder, "..")).find((each) => each !== root && isInside(each, path));
  if (member !== undefined || parent === undefined) return member;
  const [name = "", ...inside] = relative(parent, path).split("/");
  return inside.length > 0 ? join(parent, name) : undefined;
}

/** The folder that a path, a folder or a glob starts from. */
function folderOf(path: string): string {
  const { base, isGlob } = picomatch.scan(path);
  return isGlob || !baseName(base).includes(".") ? base : join(base, "..");
}
