import * as Effect from "effect/Effect";
import { type GitError, line } from "./git.js";
import type { Repository } from "./repository.js";

/** The commit at a ref, if the ref exists. */
export function readRef({ git }: Repository, ref: string): Effect.Effect<string | undefined, GitError> {
  return Effect.map(
    git(["rev-parse", "--quiet", "--verify", `${ref}^{commit}`], { allow: [1] }),
    (result) => line(result) || undefined,
  );
}

/** Points a ref at a commit. With `from`, only if the ref is still there; null means that it must not exist. */
export function moveRef(
  { git }: Repository,
  ref: string,
  move: { to: string; from?: string | null },
): Effect.Effect<void, GitError> {
  const expected = move.from === undefined ? [] : [move.from ?? ""];
  return Effect.asVoid(Effect.uninterruptible(git(["update-ref", "--no-deref", ref, move.to, ...expected])));
}
