import type { GitError, GitProgram } from "@brunchkit/git-workspace";
import { uncommittedAmong } from "@brunchkit/promotion";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { badInput, type CookError } from "../cook-error.js";
import { someOf } from "../report/wording.js";

/** Refuses an `--out` that the result could not be checked out in. `paths` are those it is already known to hold. */
export function checkOutFolder(
  program: GitProgram,
  { out, force, paths }: { out: string; force: boolean; paths: readonly string[] },
): Effect.Effect<void, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    const listed = yield* Effect.either((yield* FileSystem).readDirectory(out));
    if (Either.isLeft(listed)) {
      if (listed.left._tag === "SystemError" && listed.left.reason === "NotFound") return;
      return yield* Effect.fail(
        badInput("bad-out", `--out ${out} is not a folder that can be read.`, "Name a new or empty folder."),
      );
    }
    if (!force && listed.right.some((name) => name !== ".brunch")) {
      const hint = "Name a new or empty folder, or pass --force, which never replaces a file that is not committed.";
      return yield* Effect.fail(badInput("out-not-empty", `--out ${out} is not empty.`, hint));
    }
    const clashes = yield* uncommittedAmong(program, out, paths);
    if (clashes.length === 0) return;
    const message = `The result would replace files in ${out} that are not committed: ${someOf(clashes)}.`;
    return yield* Effect.fail(
      badInput("out-would-overwrite", message, "Move or commit them. Not even --force replaces them."),
    );
  });
}
