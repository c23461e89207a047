import path from "node:path";
import { GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

const orCannotCopy = Effect.mapError(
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
    if (yield* orCannotCopy(fs.exists(folder))) return folder;
    // An earlier copy may have been cut short.
    for (const left of [draft, index, `${index}.lock`])
      yield* orCannotCopy(fs.remove(left, { recursive: true, force: true }));
    yield* orCannotCopy(fs.makeDirectory(draft, { recursive: true }));
    const everyFile = ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"];
    const env = { GIT_INDEX_FILE: index, GIT_LFS_SKIP_SMUDGE: "1" };
    yield* repository.git([`--work-tree=${draft}`, ...everyFile, "read-tree", "--reset", "-u", head], {
      cwd: draft,
      env,
    });
    yield* orCannotCopy(fs.rename(draft, folder));
    return folder;
  });
}
