import type { GitError } from "@brunchkit/git-workspace";
import { type CookError, failOnInput, type Locations } from "@brunchkit/project/internal";
import { uncommittedAmong } from "@brunchkit/promotion/internal";
import { someOf } from "@brunchkit/run-state/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";

/** Refuses an `--out` that the result could not be checked out in. `paths` are those it is already known to hold. */
export function checkOutFolder(
  { program, repository }: Locations,
  { out, force, paths }: { out: string; force: boolean; paths: readonly string[] },
): Effect.Effect<void, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    const listed = yield* Effect.either((yield* FileSystem).readDirectory(out));
    if (Either.isLeft(listed)) {
      if (listed.left._tag === "SystemError" && listed.left.reason === "NotFound") return;
      return yield* failOnInput(
        "bad-out",
        `--out ${out} is not a folder that can be read.`,
        "Name a new or empty folder.",
      );
    }
    if (repository?.root === (yield* Effect.orElseSucceed((yield* FileSystem).realPath(out), () => out))) {
      const { stdout: history } = yield* repository.git(["rev-list", "-1", "--branches"]);
      const { stdout: branch } = yield* program.run(["branch", "--show-current"], { cwd: out });
      if (history !== "" && !branch.startsWith("cook/")) {
        const message = `The plan is greenfield, so --out would switch your own checkout, ${out}, to an unrelated project.`;
        return yield* failOnInput("bad-out", message, "To build on it, set `mode: brownfield` and drop --out.");
      }
    }
    if (!force && listed.right.some((name) => name !== ".brunch")) {
      const hint = "Name a new or empty folder, or pass --force, which never replaces a file that is not committed.";
      return yield* failOnInput("out-not-empty", `--out ${out} is not empty.`, hint);
    }
    const clashes = yield* uncommittedAmong(program, out, paths);
    if (clashes.length === 0) return;
    const message = `The result would replace files in ${out} that are not committed: ${someOf(clashes)}.`;
    return yield* failOnInput("out-would-overwrite", message, "Move or commit them. Not even --force replaces them.");
  });
}
