import type { ProjectContext } from "../../profile.js";
import { fits, isInside, join, relative } from "../../repo-path.js";
import { type FindRunner, runnerCommands, type ScriptCommand } from "../scripts/script-command.js";
import type { Package } from "../workspace/package-json.js";
import { packagesOf } from "../workspace/workspace.js";

/** A package in which the runner is started. */
export interface Suite {
  readonly pack: Package;
  /** The runner's commands in the package's test script; none where the script does not start it. */
  readonly commands: readonly ScriptCommand[];
  /** Its files that are named like tests, from the repository root. */
  readonly testFiles: readonly string[];
}

/** Which files a suite's runner takes for tests, as far as can be told without starting it. */
export interface Discovery {
  readonly finds: (path: string) => boolean;
  /** The folders and globs that its scripts and configs name. */
  readonly hints: readonly string[];
}

/** What a runner decides about where tests are, and how a workspace is split. Paths are from the repository root. */
export interface Runner {
  readonly find: FindRunner;
  readonly isTestFile: (path: string) => boolean;
  /** Whether the run at the project's root takes care of this member's tests. */
  readonly covers: (root: Suite, member: Suite, context: ProjectContext) => boolean;
  /** How the suite finds the tests of the package in `folder`: its own, or a member's that it covers. */
  readonly discovery: (suite: Suite, context: ProjectContext, folder: string) => Discovery;
  /** The endings for a package's first test, best first. `typed` says that the code under test is TypeScript. */
  readonly endings: (context: ProjectContext, folder: string, typed: boolean) => readonly string[];
  /** The paths, perhaps without their endings, that a suite's configs name as set-up files and the like. */
  readonly hooks?: (suite: Suite, context: ProjectContext) => readonly string[];
  /** The project's root and then its members, sorted, where package.json does not define them. */
  readonly packages?: (context: ProjectContext) => readonly [Package, ...Package[]];
}

/** A suite, and what is asked of it. */
export interface SuiteRun extends Suite {
  readonly targets: readonly string[] | "all";
  /** Folders below it that are other suites' to run. */
  readonly without: readonly string[];
}

/** Gives each target to the package that owns it, or the whole suite to every package that has tests. */
export function suiteRuns(context: ProjectContext, selection: readonly string[] | "all", runner: Runner): SuiteRun[] {
  const [root, ...members] = suitesOf(context, runner);
  const suites = [root, ...members.filter((member) => !runner.covers(root, member, context))];
  // Members are sorted, so the last that holds a path is the innermost.
  const ownerOf = (path: string) => suites.findLast(({ pack }) => isInside(pack.folder, path)) ?? root;
  const run = (suite: Suite, targets: SuiteRun["targets"]): SuiteRun => ({
    ...suite,
    targets,
    without: suites
      .map(({ pack }) => pack.folder)
      .filter((folder) => folder !== suite.pack.folder && isInside(suite.pack.folder, folder)),
  });

  if (selection !== "all") {
    const owned = (suite: Suite) => [...new Set(selection)].filter((target) => ownerOf(target) === suite);
    return suites.map((suite) => run(suite, owned(suite))).filter(({ targets }) => targets.length > 0);
  }
  const tested = suites.filter(
    (suite) => suite.commands.length > 0 || suite.testFiles.some((file) => ownerOf(file) === suite),
  );
  return (tested.length > 0 ? tested : [root]).map((suite) => run(suite, "all"));
}

/** The project's root and then each member, whether or not the runner is started in it. */
export function suitesOf(context: ProjectContext, runner: Runner): [Suite, ...Suite[]] {
  const named = context.listing.files.filter((file) => runner.isTestFile(file));
  const suiteOf = (pack: Package): Suite => ({
    pack,
    commands: runnerCommands(pack, runner.find),
    testFiles: named.filter((file) => isInside(pack.folder, file)),
  });
  const [root, ...members] = runner.packages?.(context) ?? packagesOf(context.listing, context.root);
  return [suiteOf(root), ...members.map(suiteOf)];
}

/** A suite's commands or, where its script does not start the runner, one with no words. */
export const commandsOf = ({ commands, pack }: Suite): readonly [ScriptCommand, ...ScriptCommand[]] => [
  commands[0] ?? { words: [], env: {}, cwd: pack.folder, via: [] },
  ...commands.slice(1),
];

/** What the configs in one folder are seen to say. Globs are from that folder. */
export interface ConfigOutline {
  /** From the repository root. */
  readonly files: readonly string[];
  readonly projects: readonly string[];
  /** Which files are tests; none where that is left to the runner. */
  readonly include: readonly string[];
}

/** Whether the root's run takes in a member, for runners whose config may list projects. */
export function coversByConfig(root: Suite, member: Suite, outlineOf: (suite: Suite) => ConfigOutline): boolean {
  const { files, projects, include } = outlineOf(root);
  const own = outlineOf(member).files;
  const names = (globs: readonly string[], paths: readonly string[]): boolean =>
    globs
      .filter((glob) => !glob.startsWith("!"))
      .some((glob) => paths.map((path) => relative(root.pack.folder, path)).some(fits(join(glob))));

  if (names(projects, [member.pack.folder, ...own])) return true;
  if (own.length > 0) return false;
  if (member.commands.length === 0) return root.commands.length > 0 || files.length > 0;
  return names(include, member.testFiles);
}
