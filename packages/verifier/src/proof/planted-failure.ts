import path from "node:path";
import type { GitError } from "@brunchkit/git-workspace";
import { PLACEHOLDER_CHECKOUT, type TestRun } from "@brunchkit/toolchain-profiles/internal";
import { createFreeze, failuresOf } from "@brunchkit/verdict/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Breakdown } from "../breakdown.js";
import { runTests } from "../checks/run-tests.js";
import { type CommitView, projectOf } from "../commit-view.js";
import type { VerifierOptions } from "../options.js";
import type { WorktreePools } from "../worktrees/pools.js";

/** No language parses this. It opens as PHP does, which would otherwise print it and go on. */
export const BROKEN = "<?php ) ] } broken on purpose ' \" ( [ {\n";

/**
 * Breaks a passing test file of each project, and runs it. Gives the first whose failure the report does not show, or
 * else the last. Undefined if no test passes.
 */
export function seesBrokenTest(
  pools: WorktreePools,
  commit: string,
  run: TestRun,
): Effect.Effect<{ file: string; seen: boolean } | undefined, Breakdown | GitError, FileSystem> {
  return Effect.gen(function* () {
    const { projects } = pools.options;
    const { entries, listing } = yield* pools.view(commit);
    const failing = new Set(failuresOf(run).map(({ file }) => file));
    const passing = [...new Set(run.tests.filter(({ status }) => status === "passed").map(({ file }) => file))];
    let last: { file: string; seen: boolean } | undefined;
    for (const project of projects) {
      const own = passing.filter((file) => entries.get(file)?.type === "file" && projectOf(projects, file) === project);
      const context = { checkout: PLACEHOLDER_CHECKOUT, root: project.root, listing };
      const clean = own.filter((file) => !failing.has(file));
      const target = [...clean, ...own].find(
        (file) => project.profile.toolchain.targetProblem(context, file) === undefined,
      );
      const file = target ?? own[0];
      if (file === undefined) continue;
      const seen = yield* pools.withCheckWorktree(
        { commit, buildMayFail: true, overwrite: { [file]: BROKEN } },
        (worktree) =>
          runTests(worktree, project, target === undefined ? "all" : [file]).pipe(
            Effect.map(
              (broken) =>
                failuresOf(broken).length > 0 &&
                !broken.tests.some((test) => test.file === file && test.status === "passed"),
            ),
            // A runner that ends with no report at all has not passed the file either.
            Effect.catchIf(
              ({ hung, portHolder }) => !hung && portHolder === undefined,
              () => Effect.succeed(true),
            ),
          ),
      );
      last = { file, seen };
      if (!seen) break;
    }
    return last;
  });
}

const NAMED_AS_TEST = /[._-](test|spec)\.\w+$|^test[_-].*\.\w+$|^tests?\.\w+$|[a-z](Tests?|Spec)\.\w+$/;
const CODE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|c|cc|cpp)$/;
const SUPPORT = /(^|\/)(_|\.|fixtures?\/|testdata\/|examples?\/|e2e\/|(conftest|setup|helpers?|utils?|common)[./])/;

/** The files of a commit that are plainly tests of one of its projects. */
export function testFilesIn({ projects }: VerifierOptions, { listing }: CommitView): string[] {
  const { roleOf } = createFreeze({ projects, targets: [], protect: [], scripts: [] });
  return listing.files.filter(
    (file) =>
      CODE.test(file) &&
      (NAMED_AS_TEST.test(path.posix.basename(file)) || /^tests?\/[^/]+$/.test(file)) &&
      !SUPPORT.test(file.replace("__tests__", "tests")) &&
      roleOf(file) === "test",
  );
}
