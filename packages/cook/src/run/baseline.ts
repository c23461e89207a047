import type { GitError } from "@brunchkit/git-workspace";
import type { TestRun } from "@brunchkit/toolchain-profiles";
import { failuresOf, placeOf } from "@brunchkit/verdict";
import type { Verifier } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { badEnvironment, type CookError } from "../cook-error.js";
import { count, firstLine, someOf } from "../report/wording.js";
import type { HomeKitchen } from "../steps/kitchen.js";

const HINT =
  "Brunch runs it in a clean checkout of HEAD, with only an allow-list of variables. See `setup`, `services`, `env`, `copy` and `timeouts` in brunch.yaml.";

/**
 * Proves, before any agent is paid, that the base can be set up and tested, and records what already fails there.
 * When a run is carried on, only its tip is tried. */
export function takeBaseline({
  verifier,
  recorder,
  base,
  targets,
  plan,
  prober,
  queue,
}: HomeKitchen): Effect.Effect<void, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    if (recorder.state.baseline) return yield* Effect.asVoid(soundBaseline(verifier, queue.tip()));
    const run = yield* soundBaseline(verifier, base);
    const failures = failuresOf(run);
    // A target that fails at the base is work to do, not an old failure.
    const oldFailures = failures.filter(({ file }) => !targets.includes(file)).map(placeOf);
    yield* recorder.note({
      type: "baseline",
      passed: run.tests.filter(({ status }) => status === "passed").length,
      oldFailures,
    });
    if (oldFailures.length > 0) {
      yield* recorder.warn(
        `${count(oldFailures.length, "old failure")}, for which no change is blamed: ${someOf(oldFailures, 10)}.`,
      );
    }
    for (const { name, status } of yield* verifier.checkGates({ commit: base, reference: base })) {
      if (status === "excused")
        yield* recorder.warn(
          `The gate "${name}" fails before any change, so only its new diagnostics count. If it chains commands, those after the failure never run: list each as a gate.`,
        );
      if (status === "unverified")
        yield* recorder.warn(
          `The gate "${name}" fails before any change and names no file, so it is unverified until it passes.`,
        );
    }
    for (const { id, probe } of plan.mode === "brownfield" ? plan.epics : []) {
      const found = probe && (yield* prober(probe, { commit: base, reference: base }));
      if (found?.verdict === "infra")
        yield* recorder.warn(
          `The probe of "${id}" cannot boot the app before any change. Unless the plan puts that right, it will halt: ${firstLine(`${found.message} ${found.output}`)}`,
        );
    }
  }).pipe(Effect.catchTags({ Breakdown: unusable, InfraError: unusable }));
}

/** The suite of a commit that can be set up, and whose tests run to their end. */
export function soundBaseline(
  verifier: Verifier,
  commit: string,
): Effect.Effect<TestRun, CookError | GitError, FileSystem> {
  return verifier.baseline(commit).pipe(
    Effect.catchTags({ Breakdown: unusable, InfraError: unusable }),
    Effect.tap(({ complete, faults }) =>
      complete
        ? Effect.void
        : unusable({
            message: `Its tests did not run to their end.\n${faults.map(({ message }) => message).join("\n")}`,
          }),
    ),
  );
}

const unusable = ({ message }: { message: string }): Effect.Effect<never, CookError> =>
  Effect.fail(badEnvironment("setup-failed", `The project does not work before any change. ${message}`, HINT));
