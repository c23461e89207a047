import path from "node:path";
import { type GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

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
    const [folder, draft] = [path.join(parent, head), path.join(parent, "draft")];
    if (yield* Effect.orDie(fs.exists(folder))) return folder;
    yield* Effect.orDie(fs.makeDirectory(draft, { recursive: true }));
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
        env: { GIT_INDEX_FILE: `${folder}.index`, GIT_LFS_SKIP_SMUDGE: "1" },
      },
    );
    yield* Effect.orDie(fs.rename(draft, folder));
    return folder;
  });
}
