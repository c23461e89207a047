import path from "node:path";
import { GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

const orCannotCopy = Effect.mapError(
  ({ message }: { readonly message: string }) => new GitError({ message: `Cannot copy the code: ${message}` }),
);

/** What to copy, where that is not all of `HEAD`. */
export interface CopyOptions {
  readonly commit?: string | undefined;
  /** The absolute paths of files and folders in the checkout that are to be left out. */
  readonly without?: readonly string[] | undefined;
}

/**
 * Writes the files of `HEAD` to a folder under `parent`, unless they are there already. An agent that reads this copy
 * can neither see an untracked secret nor spoil an edit, sandbox or no sandbox.
 */
export function copyHead(
  repository: Repository,
  parent: string,
  { commit, without = [] }: CopyOptions = {},
): Effect.Effect<string | undefined, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const head = commit ?? (yield* headCommit(repository));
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
    const git = (...args: string[]): ReturnType<Repository["git"]> =>
      repository.git([`--work-tree=${draft}`, ...everyFile, ...args], { cwd: draft, env });
    yield* git("read-tree", "--reset", "-u", head);
    const hidden = without
      .filter((file) => file.startsWith(`${repository.root}/`))
      .map((file) => `:(literal)${path.relative(repository.root, file)}`);
    if (hidden.length > 0) yield* git("rm", "-r", "--force", "--quiet", "--ignore-unmatch", "--", ...hidden);
    yield* orCannotCopy(fs.rename(draft, folder));
    return folder;
  });
}
