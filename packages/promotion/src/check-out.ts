import path from "node:path";
import { findRepository, GitError, type Repository } from "@brunchkit/git-workspace";
import { type GitProgram, orGitError, readRef, uncommittedPaths } from "@brunchkit/git-workspace/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { moveCheckout, settleMove } from "./checkout/move-checkout.js";
import { readHead } from "./checkout/read-checkout.js";

const UNBORN = "unborn";

/**
 * Makes `folder` a repository, if it is not one, and checks out a branch of `source` there, as a move of `owner`'s.
 * Gives the reason if it did not, as when that would replace a file that is not committed. The branch is in the folder's
 * repository either way. If it is killed, the next call finishes the job.
 */
export function checkOutInto(
  source: Repository,
  branch: string,
  folder: string,
  { owner = "check-out" }: { readonly owner?: string } = {},
): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { program } = source;
    const removeLocks = (gitDir: string, names: readonly string[]): Effect.Effect<unknown, GitError> =>
      orGitError(Effect.forEach(names, (name) => fs.remove(path.join(gitDir, `${name}.lock`), { force: true })));
    yield* orGitError(fs.makeDirectory(folder, { recursive: true }));
    const isNew = yield* isUnmade(path.join(folder, ".git"));
    if (isNew) {
      yield* removeLocks(path.join(folder, ".git"), ["HEAD", "config", "refs/heads/main"]);
      // A new repository's HEAD must name a branch that does not exist, or the checkout would see files as deleted.
      yield* program.run(["init", "--quiet", "--initial-branch", UNBORN], {
        cwd: folder,
        env: { GIT_DEFAULT_HASH: "sha1" },
      });
    }
    const target = yield* findRepository(program, folder);
    if (target?.root !== (yield* orGitError(fs.realPath(folder))))
      return yield* new GitError({ message: `Git does not recognise ${path.join(folder, ".git")} as a repository.` });
    if (target.root !== source.root) {
      // Nobody else writes a run's branch before it has been delivered.
      yield* removeLocks(target.commonDir, [`refs/heads/${branch}`]);
      const refs = [branch, ...(isNew ? ["main"] : [])].map((name) => `refs/heads/${name}:refs/heads/${name}`);
      const fetch = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--update-head-ok"];
      yield* program.run([...fetch, source.root, ...refs], { cwd: folder });
    }

    const earlier = yield* settleMove(target, { owner, wish: "finish" });
    if (earlier.outcome === "stuck") return earlier.reason;
    const from = yield* readHead(target);
    if (from.branch === branch) return undefined;
    const commit = yield* readRef(target, `refs/heads/${branch}`);
    if (commit === undefined) return yield* new GitError({ message: `${target.root} has no branch ${branch}.` });
    return yield* moveCheckout(target, { owner, from, to: { branch, commit } });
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
    const named = present.map((file) => `:(literal)${file}`);
    return yield* uncommittedPaths({ program, root: folder }, ["--ignored", "-uall", "--", ...named]);
  });
}
