import type { GitError } from "@brunchkit/git-workspace";
import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import { describeProblem, failuresOf, type Problem, testLabel } from "@brunchkit/verdict/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import type { GateCheck, GatesQuestion } from "../checks/gates.js";
import type { Checked, TestRuns } from "../checks/test-runs.js";
import type { WorktreePools } from "../worktrees/pools.js";
import { findIsolationCause } from "./find-isolation-cause.js";
import { seesBrokenTest, testFilesIn } from "./planted-failure.js";

/** The ways in which a proof fails. */
export const UNPROVED_CODES = [
  "setup-failed",
  "no-passing-test",
  "environment-differs",
  "reports-disagree",
  "failure-unseen",
] as const;

/** A recipe cannot be believed. */
class Unproved extends Data.TaggedError("Unproved")<{
  readonly code: (typeof UNPROVED_CODES)[number];
  readonly message: string;
  /** The setting that cures it. */
  readonly cure: string;
}> {}

/** What a proof saw on the commit. */
export interface Proved {
  readonly run: TestRun;
  readonly gates: readonly GateCheck[];
}

export type Proving = Effect.Effect<Proved, Unproved | GitError, FileSystem>;

interface ProofTools {
  readonly pools: WorktreePools;
  readonly runs: TestRuns;
  readonly checkGates: (question: GatesQuestion) => Checked<GateCheck[]>;
}

const SEE_SETTINGS =
  "Brunch runs it in a clean checkout of HEAD, with only an allow-list of variables. See `setup`, `services`, `env`, `copy` and `timeouts` in brunch.yaml.";
const DESCRIBE_RUNNER =
  "In brunch.yaml, describe how the tests are run under `custom`, or provide what they need under `build`, `env` or `services`.";

/** Proves a recipe: set-up works, tests pass, the project's own command agrees, and a broken test shows as broken. */
export function prove({ pools, runs, checkGates }: ProofTools, commit: string, targets: readonly string[]): Proving {
  const subject = { commit, reference: commit };
  const oldFailures = (run: TestRun): Problem[] => failuresOf(run).filter(({ file }) => !targets.includes(file));
  const refuseIsolationFailures = (
    failures: readonly Problem[],
  ): Effect.Effect<void, Unproved | GitError, FileSystem> =>
    Effect.flatMap(findIsolationCause(pools, commit, failures), (found) => {
      if (!found) return Effect.void;
      const message = `${testLabel(found.failure)} seems to fail only when Brunch runs it: ${found.cause}.\n${describeProblem(found.failure)}`;
      return new Unproved({ code: "environment-differs", message, cure: found.cure });
    });
  const unusable = ({ message }: { message: string }): Effect.Effect<never, Unproved | GitError, FileSystem> =>
    Effect.flatMap(
      findIsolationCause(pools, commit, [{ kind: "runner", file: "", message }], { installing: true }),
      (found) =>
        new Unproved({
          code: "setup-failed",
          message: `The project does not work before any change. ${message}`,
          cure: found ? `It may be that ${found.cause}. ${found.cure}` : SEE_SETTINGS,
        }),
    );

  return Effect.gen(function* () {
    const run = yield* runs.everySuite(subject);
    if (!run.complete) {
      const why = run.faults.map(({ message }) => message).join("\n");
      return yield* unusable({ message: `Its tests did not run to their end.\n${why}` });
    }
    yield* refuseIsolationFailures(oldFailures(run));

    const skipped = run.tests.filter(({ status }) => status === "skipped");
    const hidden = yield* findIsolationCause(
      pools,
      commit,
      skipped.map(({ file, name }) => ({ kind: "skipped", file, name, message: "" })),
    );
    if (hidden) {
      const { failure: test, cause, cure } = hidden;
      yield* pools.options.onWarning(`${testLabel(test)} is skipped, perhaps because ${cause}. ${cure}`);
    }

    const others = run.tests.filter(({ file }) => !targets.includes(file));
    const [unseen] = testFilesIn(pools.options, yield* pools.view(commit)).filter((file) => !targets.includes(file));
    const [failure] = oldFailures(run).filter(({ file }) => file !== "");
    if (
      !run.tests.some(({ status }) => status === "passed") &&
      (others.length > 0 || failure || unseen !== undefined)
    ) {
      const seen = failure
        ? describeProblem(failure)
        : others.length > 0
          ? "All are skipped."
          : `The report lists no test, though ${unseen} exists.`;
      const message = `No test of the project passes before any change, so Brunch cannot tell a good change from a bad one. ${seen}`;
      return yield* new Unproved({ code: "no-passing-test", message, cure: DESCRIBE_RUNNER });
    }

    const gates = yield* checkGates({ ...subject, scope: "proof" });
    const own = gates.filter(({ isTestCommand }) => isTestCommand);
    const failing = gates.filter(({ status, isGiven, isTestCommand }) =>
      isTestCommand ? status === "failed" : isGiven && status === "unverified",
    );
    yield* refuseIsolationFailures(
      failing.map(({ name, output }) => ({ kind: "runner", file: `\`${name}\``, message: `fails: ${output}` })),
    );
    const contrary = own.find(({ status }) => status === "failed");
    if (contrary) {
      const message = `\`${contrary.name}\` fails before any change, though every test that Brunch sees passes. It may run tests that Brunch does not find.\n${contrary.output}`;
      const cure =
        "Give the command that does pass as `test` in brunch.yaml, or set `test: false` to judge by the test report alone.";
      return yield* new Unproved({ code: "reports-disagree", message, cure });
    }
    // A file that holds no test, such as a table of cases, hides nothing that the project's own command sees.
    const unsound = new Set(run.faults.filter(({ kind }) => kind === "syntax").map(({ file }) => file));
    const disputed = oldFailures(run).filter(({ file }) => file !== "" && !unsound.has(file));
    if (disputed.length > 0 && own.length > 0 && own.every(({ status }) => status === "passed")) {
      const again = new Set(oldFailures(yield* runs.everySuite({ ...subject, again: true })).map(testLabel));
      const lasting = disputed.find((each) => again.has(testLabel(each)));
      if (lasting) {
        const message = `\`${own[0]?.name}\` passes, but when Brunch runs the tests, ${describeProblem(lasting)}`;
        const cure = `${DESCRIBE_RUNNER} If your test command leaves that test out on purpose, set \`test: false\` to treat it as an old failure.`;
        return yield* new Unproved({ code: "reports-disagree", message, cure });
      }
    }

    const planted = yield* seesBrokenTest(pools, commit, run);
    if (planted && !planted.seen) {
      const message = `Brunch broke ${planted.file} on purpose, and the report showed no failure. So a passing report would prove nothing.`;
      const cure =
        "Check that `custom.run` in brunch.yaml runs the files that it is given, and that `build` makes what the tests are run from.";
      return yield* new Unproved({ code: "failure-unseen", message, cure });
    }
    return { run, gates };
  }).pipe(Effect.catchTags({ Breakdown: unusable, InfraError: unusable }));
}
