import { type GitError, readRef, type Repository } from "@brunchkit/git-workspace";
import { placeOf } from "@brunchkit/verdict";
import * as Effect from "effect/Effect";
import { verifiedTrailer } from "../landing/commit-message.js";
import { tipRef } from "../run/names.js";
import type { RunState } from "../run/run-state.js";
import { excusedInRun } from "../steps/work.js";

/** The tests that failed before a run and that it was excused. None if its last commit passed the whole suite. */
export function oldFailuresOf(
  repository: Repository,
  { started, ended, baseline, units }: RunState,
): Effect.Effect<string[], GitError> {
  return Effect.gen(function* () {
    const inTargets = excusedInRun(units).filter(({ status }) => status === "failed");
    const failures = [...new Set([...(baseline?.oldFailures ?? []), ...inTargets.map(placeOf)])];
    const last = failures.length > 0 && (yield* readRef(repository, ended?.commit ?? tipRef(started.runId)));
    if (!last || last === started.start) return failures;
    const { stdout: message } = yield* repository.git(["log", "-1", "--format=%B", last]);
    return message.split("\n").includes(verifiedTrailer(0)) ? [] : failures;
  });
}
