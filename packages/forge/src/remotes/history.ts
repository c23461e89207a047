import type { GitError, Repository } from "@brunchkit/git-workspace";
import { fields } from "@brunchkit/git-workspace/internal";
import * as Effect from "effect/Effect";

/** A commit, as a person would be told of it. */
export interface Listed {
  readonly id: string;
  readonly tree: string;
  readonly message: string;
}

/** A remote names commits that this clone may lack, and a partial clone would go and fetch each. */
const AS_FAR_AS_KNOWN = ["--missing=allow-any", "--ignore-missing"];

/** The commits of `tips` that are in none of `known`, latest first. A remote stands for all its branches, as last fetched. */
export function commitsBeyond(
  { git }: Repository,
  tips: readonly string[],
  known: { readonly commits: readonly string[]; readonly remotes: readonly string[] },
): Effect.Effect<Listed[], GitError> {
  const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%H%n%T%n%B%x00"];
  const tracked = known.remotes.map((name) => `--remotes=${name}`);
  const stdin = [...tips, ...known.commits.map((commit) => `^${commit}`), ""].join("\n");
  return Effect.map(
    git(["rev-list", ...AS_FAR_AS_KNOWN, ...format, "--stdin", "--not", ...tracked], { stdin }),
    (result) =>
      fields(result).map((entry) => {
        const [id = "", tree = "", ...message] = entry.trimStart().split("\n");
        return { id, tree, message: message.join("\n") };
      }),
  );
}

/** Whether `later` is `earlier` or comes after it. It is false if this clone lacks either. */
export const holds = ({ git }: Repository, later: string, earlier: string): Effect.Effect<boolean, GitError> =>
  Effect.map(
    git(["merge-base", "--is-ancestor", earlier, later], { allow: [1, 128] }),
    ({ exitCode }) => exitCode === 0,
  );
