import path from "node:path";
import { GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

const orGitError = Effect.mapError(
  ({ message }: { readonly message: string }) => new GitError({ message: `Cannot copy the code: ${message}` }),
);

/**
 * Writes the files of `HEAD` to a folder under `parent`, unless they are there already. An agent that reads this copy
 * can neither see an untracked secret nor spoil an edit, sandbox or no sandbox.
 */
export function copyHead(
  repository: Repository,
  parent: string,
): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const head = yield* headCommit(repository);
    if (head === undefined) return undefined;
    const folder = path.join(parent, head);
    const draft = path.join(parent, "draft");
    const index = path.join(parent, "index");
    if (yield* orGitError(fs.exists(folder))) return folder;
    // An earlier copy may have been cut short.
    for (const left of [draft, index, `${index}.lock`])
      yield* orGitError(fs.remove(left, { recursive: true, force: true }));
    yield* orGitError(fs.makeDirectory(draft, { recursive: true }));
    yield* repository.git(
      [
        `--work-tree=${draft}`,
        "-c",
        "core.sparseCheckout=false",
        "-c",
        "core.splitIndex=false",
        "read-tree",
        "--reset",
        "-u",
        head,
      ],
      {
        cwd: draft,
        env: { GIT_INDEX_FILE: index, GIT_LFS_SKIP_SMUDGE: "1" },
      },
    );
    yield* orGitError(fs.rename(draft, folder));
    return folder;
  });
}
