import path from "node:path";
import { GitError, type GitProgram, type Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

const UNBORN = "unborn";

/**
 * Makes `folder` a repository, if it is not one, and checks out a branch of `source` there.
 * Gives the reason if git refused the checkout, which it does rather than replace a file that is not committed.
 * The branch is in the folder's repository either way.
 */
export function checkOutInto(
  source: Repository,
  branch: string,
  folder: string,
): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const isNew = yield* Effect.mapError(
      Effect.zipRight(fs.makeDirectory(folder, { recursive: true }), isUnmade(path.join(folder, ".git"))),
      ({ message }) => new GitError({ message }),
    );
    const git = (...args: string[]): ReturnType<GitProgram["run"]> => source.program.run(args, { cwd: folder });
    // A new repository's HEAD must name a branch that does not exist, or the checkout would see files as deleted.
    if (isNew)
      yield* source.program.run(["init", "--quiet", "--initial-branch", UNBORN], {
        cwd: folder,
        env: { GIT_DEFAULT_HASH: "sha1" },
      });
    const refs = [branch, ...(isNew ? ["main"] : [])].map((name) => `refs/heads/${name}:refs/heads/${name}`);
    if (folder !== source.root)
      yield* git("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--update-head-ok", source.root, ...refs);
    const checkout = yield* source.program.run(["checkout", "--quiet", "--no-overwrite-ignore", branch, "--"], {
      cwd: folder,
      allow: [1, 128],
    });
    return checkout.exitCode === 0 ? undefined : checkout.stderr.trim();
  });
}

/** Whether there is no repository, or only one that an earlier call began and was killed before it had checked out. */
const isUnmade = (gitDir: string): Effect.Effect<boolean, never, FileSystem> =>
  Effect.match(
    Effect.flatMap(FileSystem, (fs) => fs.readFileString(path.join(gitDir, "HEAD"))),
    {
      onSuccess: (head) => head === `ref: refs/heads/${UNBORN}\n`,
      onFailure: (error) => error._tag === "SystemError" && error.reason === "NotFound",
    },
  );

/** Those of `paths` that are in `folder` and not committed there, so that a checkout could not replace them. */
export function uncommittedAmong(
  program: GitProgram,
  folder: string,
  paths: readonly string[],
): Effect.Effect<string[], GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const typeOf = (file: string): Effect.Effect<string> =>
      Effect.match(fs.stat(path.join(folder, file)), { onSuccess: ({ type }) => type, onFailure: () => "None" });
    const present = yield* Effect.filter(paths, (file) => Effect.map(typeOf(file), (type) => type === "File"));
    if (present.length === 0 || (yield* typeOf(".git")) === "None") return present;
    const status = [
      "--literal-pathspecs",
      "status",
      "--porcelain",
      "-z",
      "--no-renames",
      "--ignored",
      "-uall",
      "--",
      ...present,
    ];
    const { stdout } = yield* program.run(status, { cwd: folder });
    return stdout
      .split("\0")
      .slice(0, -1)
      .map((entry) => entry.slice(3));
  });
}
