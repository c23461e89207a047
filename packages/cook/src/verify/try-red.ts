import type { FileFinding } from "@brunchkit/project/internal";
import { someOf } from "@brunchkit/run-state/internal";
import type { TestCase, TestRun } from "@brunchkit/toolchain-profiles/internal";
import { judgeRed, type Problem, testLabel } from "@brunchkit/verdict/internal";
import type { Checked } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { warning } from "./findings.js";
import type { Judging } from "./judging.js";
import { without } from "./mixed-commits.js";
import type { Branch } from "./read-branch.js";
import type { Red } from "./verification.js";

/** What came of running a branch's tests without its code. */
export interface RedTrial {
  readonly red: Red;
  /** The changed files that hold tests, or all if the change is to what any test may use. */
  readonly targets: readonly string[] | "all";
  readonly isRed: (test: TestCase) => boolean;
  readonly findings: readonly FileFinding[];
}

/** The suite on the base and on the branch, and what the branch's code does to the base's tests. */
interface Runs {
  readonly before: TestRun;
  readonly after: TestRun;
  readonly broken: readonly Problem[];
}

/** Runs the branch's tests on the base's code. That they pass there is only a warning: so do a refactor's. */
export function tryRed(branch: Branch, { verifier, say }: Judging, { before, after, broken }: Runs): Checked<RedTrial> {
  return Effect.gen(function* () {
    const ran = new Set(after.tests.map(({ file }) => file));
    const changed = branch.files.filter(({ path, kind }) => kind !== "deleted" && branch.tests.includes(path));
    const files = changed.map(({ path }) => path);
    const isNameable = changed.every(({ path, embedded }) => ran.has(path) && !embedded);
    const targets = isNameable && files.length > 0 ? files : "all";
    const findings = skippedFromTheStart(before, after);
    const untried = (status: Red["status"]): RedTrial => ({
      red: { status, failing: [] },
      targets,
      isRed: () => false,
      findings,
    });
    if (broken.length === 0 && branch.code.length === 0) return untried("no-code");
    if (files.length === 0) return untried("no-tests");

    yield* say("Running its tests without its code.");
    const commit = yield* without(branch, "code");
    const subject = { commit, reference: branch.base };
    const run = yield* (
      targets === "all"
        ? verifier.runSuite({ ...subject, buildMayFail: true })
        : verifier.runFiles({ ...subject, files: targets, buildMayFail: true })
    ).pipe(Effect.catchTag("Breakdown", () => Effect.succeed(undefined)));
    if (!run) return { ...untried("does-not-load"), isRed: () => true };

    const passing = after.tests.filter(({ status }) => status === "passed");
    const passes = new Set(passing.flatMap((test) => [testLabel(test), test.file]));
    const verdict = judgeRed({ run, targets: targets === "all" ? [...ran] : targets, mustFail: true, kept: [] });
    // What fails with the code too is an old failure.
    const failures = verdict.failures.filter((failure) => passes.has(testLabel(failure)));
    const failing = failures.flatMap(({ file, name }) => (name === undefined ? [] : { file, name }));
    const failed = new Set(failures.map(testLabel));
    const isRed = (test: TestCase): boolean => failed.has(testLabel(test)) || failed.has(test.file);
    const isUnfinished = failures.length > 0 || !run.complete || run.faults.length > before.faults.length;
    const status = failing.length > 0 ? "fails" : isUnfinished ? "does-not-load" : "passes";
    if (status === "passes") {
      const message = `The changed tests pass without the changed code: ${someOf(files)}.`;
      const hint = "That is as it should be for a refactor. A fix or a feature needs a test that fails without it.";
      findings.push(warning("never-red", { message, hint }));
    }
    return { red: { status, failing }, targets, isRed, findings };
  });
}

function skippedFromTheStart(before: TestRun, after: TestRun): FileFinding[] {
  const old = new Set(before.tests.map(testLabel));
  const skipped = after.tests.filter((test) => test.status === "skipped" && !old.has(testLabel(test)));
  const message = `These new tests are skipped, and so show nothing: ${someOf(skipped.map(testLabel), 3)}.`;
  return skipped.slice(0, 1).map(({ file }) => warning("test-not-run", { file, message }));
}
