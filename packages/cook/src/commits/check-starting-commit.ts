import type { GitError, Repository } from "@brunchkit/git-workspace";
import { commitsBetween } from "@brunchkit/git-workspace/internal";
import { firstLine } from "@brunchkit/run-state/internal";
import type { InfraError } from "@brunchkit/verifier/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { Verifier } from "../work/verifier.js";

/** A warning for each hook that does not pass the commit with which Brunch gave the user's `base` a scaffold or a test runner. */
export function startingCommitWarnings(
  repository: Repository,
  { base, start }: { base: string; start: string },
): Effect.Effect<string[], GitError | InfraError, FileSystem | Verifier> {
  if (base === start) return Effect.succeed([]);
  return Effect.gen(function* () {
    const commits = yield* commitsBetween(repository, base, start);
    const verifier = yield* Verifier;
    return yield* verifier.withMessageHooks(start, (hooks) =>
      Effect.gen(function* () {
        const warnings: string[] = [];
        for (const { message } of commits)
          for (const { name, run } of hooks) {
            const { passed, output } = yield* run(message);
            if (!passed)
              warnings.push(
                `${name} does not pass the message of the run's first commit, "${firstLine(message)}". It said: ${firstLine(output)}`,
              );
          }
        return warnings;
      }),
    );
  });
}
