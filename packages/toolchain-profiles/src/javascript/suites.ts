import type { Place } from "../profile.js";
import { isInside } from "../repo-path.js";
import { type Package, packageAt } from "./package-json.js";
import { type FindRunner, runnerCommands, type ScriptCommand } from "./scripts/script-command.js";
import { membersUnder } from "./workspace.js";

/** A package in which the runner is started. */
export interface Suite {
  readonly pack: Package;
  /** The runner's commands in the package's test script; none where the script does not start it. */
  readonly commands: readonly ScriptCommand[];
  /** Its files that are named like tests, from the repository root. */
  readonly testFiles: readonly string[];
}

/** What a runner decides about how a workspace is split. */
export interface Runner {
  readonly find: FindRunner;
  readonly isTestFile: (path: string) => boolean;
  /** Whether the run at the project's root takes care of this member's tests. */
  readonly covers: (root: Suite, member: Suite, place: Place) => boolean;
}

/** A suite, and what is asked of it. */
export interface SuiteRun extends Suite {
  readonly targets: readonly string[] | "all";
  /** Folders below it that are other suites' to run. */
  readonly without: readonly string[];
}

/** Gives each target to the package that owns it, or the whole suite to every package that has tests. */
export function suiteRuns(place: Place, selection: readonly string[] | "all", runner: Runner): SuiteRun[] {
  const named = place.listing.files.filter(runner.isTestFile);
  const suiteOf = (pack: Package): Suite => ({
    pack,
    commands: runnerCommands(pack, runner.find),
    testFiles: named.filter((file) => isInside(pack.folder, file)),
  });
  const root = suiteOf(packageAt(place.listing, place.root));
  const members = membersUnder(place.listing, place.root).map(suiteOf);
  const suites = [root, ...members.filter((member) => !runner.covers(root, member, place))];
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
