import type { GitError } from "@brunchkit/git-workspace";
import type { TestRun } from "@brunchkit/toolchain-profiles";
import { describeProblem, failuresOf, placeOf, type Problem } from "@brunchkit/verdict";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import type { Workshop } from "../bench/workshop.js";
import type { GateCheck, GatesQuestion } from "../checks/gates.js";
import type { Checked, TestRuns } from "../checks/test-runs.js";
import { findOwnDoing } from "./find-own-doing.js";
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
export class Unproved extends Data.TaggedError("Unproved")<{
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

interface Judges {
  readonly workshop: Workshop;
  readonly runs: TestRuns;
  readonly checkGates: (question: GatesQuestion) => Checked<GateCheck[]>;
}

const SEE_SETTINGS =
  "Brunch runs it in a clean checkout of HEAD, with only an allow-list of variables. See `setup`, `services`, `env`, `copy` and `timeouts` in brunch.yaml.";
const DESCRIBE_RUNNER =
  "Describe how its tests are run under `custom` in brunch.yaml, or give what they need first as `build`, `env` or `services`.";

/** Proves a recipe: set-up works, tests pass, the project's own command agrees, and a broken test shows as broken. */
export function prove({ workshop, runs, checkGates }: Judges, commit: string, targets: readonly string[]): Proving {
  const subject = { commit, reference: commit };
  const oldFailures = (run: TestRun): Problem[] => failuresOf(run).filter(({ file }) => !targets.includes(file));
  const refuseOwnDoing = (failures: readonly Problem[]): Effect.Effect<void, Unproved | GitError, FileSystem> =>
    Effect.flatMap(findOwnDoing(workshop, commit, failures), (found) => {
      if (!found) return Effect.void;
      const message = `${placeOf(found.failure)} fails only in Brunch's hands, it seems: ${found.cause}.\n${describeProblem(found.failure)}`;
      return new Unproved({ code: "environment-differs", message, cure: found.cure });
    });
  const unusable = ({ message }: { message: string }): Effect.Effect<never, Unproved | GitError, FileSystem> =>
    Effect.flatMap(
      findOwnDoing(workshop, commit, [{ kind: "runner", file: "", message }], { installing: true }),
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
    yield* refuseOwnDoing(oldFailures(run));

    const skipped = run.tests.filter(({ status }) => status === "skipped");
    const hidden = yield* findOwnDoing(
      workshop,
      commit,
      skipped.map(({ file, name }) => ({ kind: "skipped", file, name, message: "" })),
    );
    if (hidden) {
      const { failure: test, cause, cure } = hidden;
      yield* workshop.options.onWarning(`${placeOf(test)} is skipped, perhaps because ${cause}. ${cure}`);
    }

    const others = run.tests.filter(({ file }) => !targets.includes(file));
    const [unseen] = testFilesIn(workshop.options, yield* workshop.view(commit)).filter(
      (file) => !targets.includes(file),
    );
    const [failure] = oldFailures(run).filter(({ file }) => file !== "");
    if (
      !run.tests.some(({ status }) => status === "passed") &&
      (others.length > 0 || failure || unseen !== undefined)
    ) {
      const seen = failure
        ? describeProblem(failure)
        : others.length > 0
          ? "All are skipped."
          : `The report names none, though there is a ${unseen}.`;
      const message = `No test of the project passes before any change, so a pass would show nothing. ${seen}`;
      return yield* new Unproved({ code: "no-passing-test", message, cure: DESCRIBE_RUNNER });
    }

    const gates = yield* checkGates({ ...subject, scope: "proof" });
    const own = gates.filter(({ isTestCommand }) => isTestCommand);
    const failing = gates.filter(({ status, isGiven, isTestCommand }) =>
      isTestCommand ? status === "failed" : isGiven && status === "unverified",
    );
    yield* refuseOwnDoing(
      failing.map(({ name, output }) => ({ kind: "runner", file: `\`${name}\``, message: `fails: ${output}` })),
    );
    const contrary = own.find(({ status }) => status === "failed");
    if (contrary) {
      const message = `\`${contrary.name}\` fails before any change, though every test that Brunch sees passes. It may run others.\n${contrary.output}`;
      const cure =
        "Give the command that does pass as `test` in brunch.yaml, or `test: false` to go by the report alone.";
      return yield* new Unproved({ code: "reports-disagree", message, cure });
    }
    // A file that holds no test, such as a table of cases, hides nothing that the project's own command sees.
    const unsound = new Set(run.faults.filter(({ kind }) => kind === "syntax").map(({ file }) => file));
    const disputed = oldFailures(run).filter(({ file }) => file !== "" && !unsound.has(file));
    if (disputed.length > 0 && own.length > 0 && own.every(({ status }) => status === "passed")) {
      const again = new Set(oldFailures(yield* runs.everySuite({ ...subject, again: true })).map(placeOf));
      const lasting = disputed.find((each) => again.has(placeOf(each)));
      if (lasting) {
        const message = `\`${own[0]?.name}\` passes, and yet as Brunch runs the tests, ${describeProblem(lasting)}`;
        const cure = `${DESCRIBE_RUNNER} If that command leaves the test out, \`test: false\` has it excused.`;
        return yield* new Unproved({ code: "reports-disagree", message, cure });
      }
    }

    const planted = yield* seesBrokenTest(workshop, commit, run);
    if (planted && !planted.seen) {
      const message = `Brunch broke ${planted.file} on purpose, and the report showed no failure. A pass would show nothing.`;
      const cure =
        "Check that `custom.run` in brunch.yaml runs the files that it is given, and that `build` makes what the tests are run from.";
      return yield* new Unproved({ code: "failure-unseen", message, cure });
    }
    return { run, gates };
  }).pipe(Effect.catchTags({ Breakdown: unusable, InfraError: unusable }));
}
