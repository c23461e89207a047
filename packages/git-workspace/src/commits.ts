import * as Effect from "effect/Effect";
import { fields, GitError, line } from "./git.js";
import { BRUNCH_IDENTITY, type Identity, identityEnv } from "./identity.js";
import type { Repository } from "./repository.js";
import type { Worktree } from "./worktrees/worktree.js";

/** A commit to write. `tree` may also name a commit, whose tree is then used. */
export interface NewCommit {
  readonly tree: string;
  readonly parents: readonly string[];
  readonly message: string;
  /** Brunch's own by default. */
  readonly identity?: Identity;
  readonly sign?: boolean;
}

/** A commit as it was read. */
export interface Commit {
  readonly id: string;
  readonly tree: string;
  /** Its parents after the first. */
  readonly merged: readonly string[];
  readonly message: string;
}

/** Long enough to type a passphrase or touch a key, and short enough for a signer that waits for nobody. */
const SIGN_TIMEOUT_MS = 60_000;

/** Writes a commit, and moves no ref. */
export function writeCommit({ git }: Repository, commit: NewCommit): Effect.Effect<string, GitError> {
  const parents = [...new Set(commit.parents)].flatMap((parent) => ["-p", parent]);
  return Effect.map(
    git(["commit-tree", commit.sign ? "-S" : "--no-gpg-sign", ...parents, `${commit.tree}^{tree}`], {
      env: identityEnv(commit.identity ?? BRUNCH_IDENTITY),
      stdin: commit.message.replaceAll("\0", ""),
      ...(commit.sign ? { timeoutMs: SIGN_TIMEOUT_MS } : {}),
    }),
    line,
  );
}

/** The id of a commit's tree. */
export function treeOf({ git }: Repository, commit: string): Effect.Effect<string, GitError> {
  return Effect.map(git(["rev-parse", "--verify", `${commit}^{tree}`]), line);
}

/** The commits after `base` up to `tip`, by first parents, oldest first. */
export function commitsBetween({ git }: Repository, base: string, tip: string): Effect.Effect<Commit[], GitError> {
  const format = ["-z", "--encoding=UTF-8", "--no-notes", "--format=%H%n%T%n%P%n%B"];
  return Effect.map(git(["log", "--first-parent", "--reverse", ...format, `${base}..${tip}`, "--"]), (result) =>
    fields(result).map((entry) => {
      const [id = "", tree = "", parents = "", ...message] = entry.split("\n");
      return { id, tree, merged: parents.split(" ").slice(1), message: message.join("\n") };
    }),
  );
}

/** The messages of the latest commits up to `tip`, less merges, newest first. Bots' count only where people have written few. */
export function recentMessages({ git }: Repository, tip: string): Effect.Effect<string[], GitError> {
  const format = ["-z", "--encoding=UTF-8", "--no-notes", "--format=%an%n%B"];
  return Effect.map(git(["log", "--no-merges", "--max-count=100", ...format, tip, "--"]), (result) => {
    const commits = fields(result)
      .map((entry) => entry.split(/\r?\n/))
      .map(([author = "", ...lines]) => ({ author, message: lines.join("\n").trim() }))
      .filter(({ author, message }) => message !== "" && author !== BRUNCH_IDENTITY.author.name);
    const byPeople = commits.filter(({ author }) => !author.endsWith("[bot]"));
    return (byPeople.length >= 5 ? byPeople : commits).slice(0, 20).map(({ message }) => message);
  });
}

/** Whether one commit is another, or among those before it. */
export function isAncestor({ git }: Repository, earlier: string, later: string): Effect.Effect<boolean, GitError> {
  return Effect.map(
    git(["merge-base", "--is-ancestor", earlier, later], { allow: [1] }),
    ({ exitCode }) => exitCode === 0,
  );
}

/** A three-way merge. Where there are conflicts, the tree holds the markers. */
export interface Merged {
  readonly tree: string;
  readonly conflicts: readonly string[];
}

/** Merges two commits and touches no file. It runs in a worktree so that the merge attributes are that commit's. */
export function mergeCommits(worktree: Worktree, ours: string, theirs: string): Effect.Effect<Merged, GitError> {
  const merge = ["-c", "merge.conflictStyle=merge", "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z"];
  return Effect.flatMap(worktree.git([...merge, ours, theirs], { allow: [1] }), (result) => {
    const [tree = "", ...conflicts] = fields(result).filter((field) => field !== "");
    // A bad ref also exits 1, and some conflicts name no file; neither may pass for a clean merge.
    if (!/^[0-9a-f]{40,64}$/.test(tree))
      return new GitError({ message: `git merge-tree failed: ${result.stderr.trim()}` });
    return Effect.succeed({ tree, conflicts: result.exitCode === 1 && conflicts.length === 0 ? ["."] : conflicts });
  });
}
