import { type GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { type Git, uncommittedPaths } from "@brunchkit/git-workspace/internal";
import { type CookError, failOnInput, type FileFinding, type Locations } from "@brunchkit/project/internal";
import { someOf } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import { warning } from "./findings.js";
import type { VerifyOptions } from "./verification.js";

/** A commit, and where it left the branch that it is for. */
export interface Range {
  readonly repository: Repository;
  readonly commit: string;
  readonly base: string;
  /** That branch, as it was named or found. */
  readonly baseName: string;
  readonly notes: readonly FileFinding[];
}

const FETCH_ALL = "Run `git fetch --unshallow`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.";

/** Finds the commits that `ref` and `base` mean, and their merge base. */
export function findRange(
  { repository, dir, program }: Locations,
  { ref = "HEAD", base: given }: Pick<VerifyOptions, "ref" | "base">,
): Effect.Effect<Range, CookError | GitError> {
  return Effect.gen(function* () {
    if (!repository)
      return yield* failOnInput("not-a-repository", `${dir} is not in a git repository.`, "Run it in your project.");
    // In the checkout, since each linked worktree has a HEAD of its own.
    const git: Git = (args) => program.run(args, { cwd: repository.root, allow: [1, 128] });
    const ask = (...args: string[]): Effect.Effect<string | undefined, GitError> =>
      Effect.map(git(args), ({ exitCode, stdout }) => (exitCode === 0 ? stdout.trim() : undefined));
    const resolve = (name: string): Effect.Effect<string | undefined, GitError> =>
      Effect.map(ask("rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`), (id) =>
        id?.startsWith("^") ? undefined : id,
      );
    const isShallow = (yield* ask("rev-parse", "--is-shallow-repository")) === "true";
    const unknown = (name: string): Effect.Effect<never, CookError> =>
      failOnInput(
        "unknown-ref",
        `"${name}" is not a branch, a tag or a commit of this ${isShallow ? "shallow clone" : "repository"}.`,
        isShallow ? FETCH_ALL : "Check its name, or fetch it.",
      );

    const head = yield* headCommit(repository);
    if (ref === "HEAD" && head === undefined)
      return yield* failOnInput("no-commits", "The checkout has no commit yet.", "Commit your work first.");
    const commit = (yield* resolve(ref)) ?? (yield* unknown(ref));

    // CI's checkouts have no local branches.
    const names =
      given === undefined
        ? usualBases(program.env["GITHUB_BASE_REF"], yield* ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD"))
        : [given, `origin/${given}`];
    const found = yield* Effect.forEach(names, (name) => Effect.map(resolve(name), (tip) => ({ name, tip })));
    const { name: baseName = "", tip } = found.find((each) => each.tip !== undefined) ?? {};
    if (tip === undefined) {
      if (given !== undefined) return yield* unknown(given);
      const isDetached = (yield* ask("symbolic-ref", "--quiet", "HEAD")) === undefined;
      const message = `${isDetached ? "HEAD is detached, and there" : "There"} is no default branch to compare with. Tried: ${names.join(", ")}.`;
      return yield* failOnInput("no-base", message, `Name it with --base. ${isShallow ? FETCH_ALL : ""}`.trim());
    }

    const base = yield* ask("merge-base", tip, commit);
    if (base === undefined)
      return yield* isShallow
        ? failOnInput("no-merge-base", `This clone is too shallow to show where ${ref} left ${baseName}.`, FETCH_ALL)
        : failOnInput("no-merge-base", `${ref} and ${baseName} share no history.`, "Name another --base.");

    const dirty = commit === head ? yield* uncommittedPaths(repository) : [];
    const unjudged = `Uncommitted changes are not judged: ${someOf(dirty)}.`;
    if (base === commit) {
      const message = `${ref} has no commit that ${baseName} lacks, so there is nothing to judge.`;
      const hint = `To judge its last commit: brunch verify ${ref} --base ${ref}~1`;
      return yield* failOnInput("nothing-to-verify", dirty.length > 0 ? `${message} ${unjudged}` : message, hint);
    }
    const notes = dirty.length > 0 ? [warning("uncommitted", { message: unjudged })] : [];
    return { repository, commit, base, baseName, notes };
  });
}

/** A pull request's target is never guessed at. Otherwise the remote's word comes first, and then the usual names. */
function usualBases(pullRequestTarget: string | undefined, remoteDefault: string | undefined): string[] {
  const withLocal = (name: string): string[] => [`origin/${name}`, name];
  if (pullRequestTarget) return withLocal(pullRequestTarget);
  return [...new Set([...(remoteDefault ? [remoteDefault] : []), ...["main", "master", "trunk"].flatMap(withLocal)])];
}
