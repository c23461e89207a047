import { type GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { readRef, uncommittedPaths } from "@brunchkit/git-workspace/internal";
import * as Effect from "effect/Effect";

/** Where the user's checkout stands. */
export interface Checkout {
  /** Undefined when `HEAD` is detached. */
  readonly branch: string | undefined;
  readonly commit: string | undefined;
  /** Tracked files with changes, staged or not. */
  readonly changed: readonly string[];
  /** A merge, cherry-pick or revert has been begun and not finished. */
  readonly busy: boolean;
}

/** Reads the checkout, and leaves its index as it is. */
export function readCheckout(repository: Repository): Effect.Effect<Checkout, GitError> {
  return Effect.gen(function* () {
    const changed = yield* uncommittedPaths(repository, ["--untracked-files=no"]);
    return { ...(yield* readHead(repository)), changed };
  });
}

/** The same, without a look at the files. */
export function readHead(repository: Repository): Effect.Effect<Omit<Checkout, "changed">, GitError> {
  const git: Repository["git"] = (args, options) => repository.program.run(args, { ...options, cwd: repository.root });
  return Effect.gen(function* () {
    const { stdout: head } = yield* git(["symbolic-ref", "--quiet", "HEAD"], { allow: [1] });
    const begun = yield* Effect.forEach(["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"], (ref) =>
      readRef({ ...repository, git }, ref),
    );
    return {
      branch: head.trim().replace(/^refs\/heads\//, "") || undefined,
      commit: yield* headCommit(repository),
      busy: begun.some(Boolean),
    };
  });
}
