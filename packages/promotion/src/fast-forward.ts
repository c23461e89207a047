import { GitError, headCommit, readRef, type Repository } from "@brunchkit/git-workspace";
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
  const git: Repository["git"] = (args, options) => repository.program.run(args, { ...options, cwd: repository.root });
  return Effect.gen(function* () {
    const { stdout: head } = yield* git(["symbolic-ref", "--quiet", "HEAD"], { allow: [1] });
    const { stdout: status } = yield* git(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no"]);
    const begun = yield* Effect.forEach(["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"], (ref) =>
      readRef({ ...repository, git }, ref),
    );
    return {
      branch: head.trim().replace(/^refs\/heads\//, "") || undefined,
      commit: yield* headCommit(repository),
      changed: status
        .split("\0")
        .slice(0, -1)
        .map((entry) => entry.slice(3)),
      busy: begun.some(Boolean),
    };
  });
}

/**
 * Moves the user's branch and files forward to a commit, if the checkout is still as it was seen.
 * Gives the reason if it did not. Git changes nothing rather than replace an untracked or ignored file.
 */
export function fastForward(
  repository: Repository,
  { from, to }: { from: Checkout; to: string },
): Effect.Effect<string | undefined, GitError> {
  return Effect.gen(function* () {
    if (JSON.stringify(yield* readCheckout(repository)) !== JSON.stringify(from))
      return "The checkout changed meanwhile.";
    const merge = [
      "-c",
      `branch.${from.branch}.mergeOptions=`,
      "merge",
      "--quiet",
      "--ff-only",
      "--no-autostash",
      "--no-overwrite-ignore",
      to,
    ];
    const { exitCode, stderr } = yield* repository.program.run(merge, { cwd: repository.root, allow: [1, 128] });
    if (exitCode !== 0) return stderr.trim();
    if ((yield* headCommit(repository)) !== to)
      return yield* new GitError({ message: `git merge did not move ${from.branch} to ${to}.` });
    return undefined;
  }).pipe(Effect.uninterruptible);
}
