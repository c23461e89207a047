import type { GitError, Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";

const KINDS = { heads: "branch", remotes: "remote-tracking branch", tags: "tag" };

/** The subject that `git merge REF` would write on the branch `into`. */
export function mergeSubject(
  { git }: Repository,
  { ref, into }: { ref: string; into: string },
): Effect.Effect<string, GitError> {
  return Effect.map(git(["rev-parse", "--symbolic-full-name", ref], { allow: [128] }), ({ stdout }) => {
    const [, folder, name] = /^refs\/(heads|remotes|tags)\/(.+)/.exec(stdout) ?? [];
    const what = name === undefined ? `commit '${ref}'` : `${KINDS[folder as keyof typeof KINDS]} '${name}'`;
    return `Merge ${what} into ${into}`;
  });
}
