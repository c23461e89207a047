import path from "node:path";
import type { Project, TestInvocation, TestRun } from "@brunchkit/toolchain-profiles/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { Breakdown } from "../breakdown.js";
import { type ProjectWorktree, type ReportReader, tailOf } from "../worktrees/project-worktree.js";

export const NO_TESTS: TestRun = { complete: true, exitedClean: true, tests: [], faults: [] };

export const joinRuns = (runs: readonly TestRun[]): TestRun => ({
  complete: runs.every((run) => run.complete),
  exitedClean: runs.every((run) => run.exitedClean),
  tests: runs.flatMap((run) => run.tests),
  faults: runs.flatMap((run) => run.faults),
});

export const covers = (run: TestRun, file: string): boolean =>
  run.tests.some((test) => test.file === file) || run.faults.some((fault) => fault.file === file);

/** A run less some files. If one of them failed, that explains the exit code, which is then no concern of the rest. */
export function withoutFiles(run: TestRun, drop: (file: string) => boolean): TestRun {
  const failures = [...run.faults, ...run.tests.filter(({ status }) => status === "failed")];
  return {
    complete: run.complete,
    exitedClean: run.exitedClean || (failures.length > 0 && failures.every(({ file }) => drop(file))),
    tests: run.tests.filter(({ file }) => !drop(file)),
    faults: run.faults.filter(({ file }) => !drop(file)),
  };
}

/** Runs some of a project's test files, or all. A file that is not in the commit is simply absent from the run. */
export function runTests(
  worktree: ProjectWorktree,
  project: Project,
  selection: readonly string[] | "all",
): Effect.Effect<TestRun, Breakdown, FileSystem> {
  return Effect.gen(function* () {
    const present = selection === "all" ? selection : selection.filter((file) => worktree.view.entries.has(file));
    if (present.length === 0) return NO_TESTS;
    // A new folder each time, so that no report can be left over from an earlier run.
    const scratch = yield* orBreakdown((yield* FileSystem).makeTempDirectory({ directory: worktree.scratch }));
    const invocations = project.profile.toolchain.tests(worktree.contextOf(project), present, scratch);
    return joinRuns(yield* Effect.forEach(invocations, (invocation) => runOne(worktree, invocation)));
  });
}

function runOne(worktree: ProjectWorktree, invocation: TestInvocation): Effect.Effect<TestRun, Breakdown, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    for (const [file, text] of Object.entries(invocation.files ?? {})) {
      yield* orBreakdown(
        Effect.zipRight(fs.makeDirectory(path.dirname(file), { recursive: true }), fs.writeFileString(file, text)),
      );
    }
    if (invocation.reports !== undefined) {
      yield* orBreakdown(fs.remove(invocation.reports, { recursive: true, force: true }));
      yield* orBreakdown(fs.makeDirectory(invocation.reports, { recursive: true }));
    }
    if (invocation.report !== undefined) yield* orBreakdown(fs.remove(invocation.report, { force: true }));
    const report =
      invocation.report === undefined
        ? Effect.succeed(undefined)
        : Effect.orElseSucceed(fs.readFileString(invocation.report), () => undefined);
    const read: ReportReader = (ended) =>
      Effect.map(Effect.all({ report, reports: readFolder(invocation.reports) }), (written) =>
        invocation.read({ ...ended, ...written }),
      );
    const { results = NO_TESTS, output, exitCode } = yield* worktree.run(invocation, "tests", read);
    if (results.complete || results.tests.length > 0 || results.faults.some(({ file }) => file !== "")) return results;
    const message = `The test runner ended with exit ${exitCode} and no report of any test.\n${tailOf(output)}`;
    return yield* new Breakdown({ purpose: "tests", hung: false, message });
  });
}

/** If one file cannot be read there are no reports, and so the run is incomplete: that one may hold the failure. */
function readFolder(folder: string | undefined): Effect.Effect<Map<string, string>, never, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const texts = new Map<string, string>();
    if (folder === undefined) return texts;
    for (const name of yield* fs.readDirectory(folder, { recursive: true })) {
      const file = path.join(folder, name);
      if ((yield* fs.stat(file)).type === "File") texts.set(name, yield* fs.readFileString(file));
    }
    return texts;
  }).pipe(Effect.orElseSucceed(() => new Map<string, string>()));
}

const orBreakdown = Effect.mapError(
  ({ message }: { readonly message: string }) => new Breakdown({ purpose: "tests", hung: false, message }),
);
