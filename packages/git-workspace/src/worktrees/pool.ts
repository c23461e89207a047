import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { fields, GitError, line, orGitError } from "../git.js";
import type { Repository } from "../repository.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";
import { fillSubmodules } from "./submodules.js";
import { addWorktree, removeWorktree, resetWorktree, type Worktree } from "./worktree.js";

/** What a pool's worktrees hold besides a commit. */
export interface PoolOptions {
  /** Where they go. It must be outside the repository, and is this pool's alone. */
  readonly folder: string;
  /** Patterns, in .gitignore syntax, that survive a reset and are never in a snapshot. */
  readonly keep?: readonly string[];
  /** Patterns that are never in a snapshot. */
  readonly ignore?: readonly string[];
  /** Untracked files or folders to copy from the user's checkout after each reset. */
  readonly copy?: readonly string[];
}

/** Worktrees that are reset and used again, which is several times quicker than making new ones. */
export interface WorktreePool {
  /** A worktree at this commit, for the caller alone until the scope closes. The pool grows as needed. */
  readonly lease: (commit: string) => Effect.Effect<Lease, GitError, FileSystem | Scope.Scope>;
}

/** A worktree on loan. */
export interface Lease extends Worktree {
  /** A number from 1 that is the same each time this worktree is leased. */
  readonly slot: number;
  /** If this fails, the worktree is neither used again nor removed, and the error says where it is. */
  readonly snapshot: Effect.Effect<Snapshot, GitError, FileSystem>;
  /** Paths that are neither in the commit nor kept or copied by the pool. A whole folder is one path. */
  readonly extras: Effect.Effect<string[], GitError>;
  /** Deletes what the pool keeps between uses. */
  readonly clearKept: Effect.Effect<void, GitError>;
}

type Member = Worktree & { readonly slot: number };

/** Git does not lock its list of worktrees, and every pool in this process may share one. */
const registry = Effect.unsafeMakeSemaphore(1);

/** Opens a pool. Closing the scope removes its worktrees. */
export function openPool(
  repository: Repository,
  options: PoolOptions,
): Effect.Effect<WorktreePool, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { keep = [], ignore = [], copy = [] } = options;
    const copied = copy.map((file) => `/${file.replace(/[\\*?[]/g, "\\$&")}`);
    yield* orGitError(fs.makeDirectory(options.folder, { recursive: true }));
    const folder = yield* orGitError(fs.realPath(options.folder));
    const excludes = path.join(folder, "excludes");
    yield* orGitError(
      fs.writeFileString(excludes, [yield* userExcludes(repository), ...keep, ...ignore, ...copied, ""].join("\n")),
    );

    const [members, idle, unsaved] = [new Set<Member>(), new Array<Member>(), new Set<Member>()];
    let slots = 0;
    yield* Effect.addFinalizer(() =>
      Effect.gen(function* () {
        for (const member of members)
          if (!unsaved.has(member)) yield* registry.withPermits(1)(Effect.ignore(removeWorktree(member)));
        if (unsaved.size === 0) yield* Effect.ignore(fs.remove(folder, { recursive: true }));
      }),
    );

    const take = (commit: string): Effect.Effect<Member, GitError, FileSystem> =>
      Effect.gen(function* () {
        const free = idle.pop();
        if (free) return free;
        const slot = (slots += 1);
        const place = { folder: path.join(folder, `${path.basename(folder)}-${slot}`), commit, excludes };
        const member = { ...(yield* registry.withPermits(1)(addWorktree(repository, place))), slot };
        members.add(member);
        return member;
      });

    const lease: WorktreePool["lease"] = (commit) =>
      Effect.gen(function* () {
        // A worktree that could not be reset may fail the same way again, so it is not lent twice.
        let usable = false;
        const member = yield* Effect.acquireRelease(take(commit), (taken) =>
          Effect.sync(() => usable && !unsaved.has(taken) && idle.push(taken)),
        );
        yield* resetWorktree(member, commit, keep);
        usable = true;
        const submodules = yield* fillSubmodules(repository, member, commit);
        for (const file of copy) {
          yield* orGitError(
            fs.copy(yield* orGitError(fs.realPath(path.join(repository.root, file))), path.join(member.path, file), {
              overwrite: true,
            }),
          );
        }
        const others = [
          "ls-files",
          "-z",
          "--others",
          "--directory",
          "--no-empty-directory",
          ...[...keep, ...copied].flatMap((each) => ["-x", each]),
        ];
        return {
          ...member,
          clearKept: Effect.asVoid(member.git(["clean", "-ffdxq", ...copied.flatMap((each) => ["-e", each])])),
          extras: Effect.map(member.git(others), fields),
          snapshot: Effect.mapError(takeSnapshot(member, { commit, submodules }), ({ message }) => {
            unsaved.add(member);
            return new GitError({
              message: `${message}\nThe files that could not be saved are still in ${member.path}.`,
            });
          }),
        };
      });
    return { lease };
  });
}

/** Our excludes file takes the place of the user's, so it starts with theirs. */
function userExcludes({ git, program }: Repository): Effect.Effect<string, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { XDG_CONFIG_HOME, HOME = "/" } = program.env;
    const named = line(yield* git(["config", "--path", "core.excludesFile"], { allow: [1] }));
    const file = named || path.join(XDG_CONFIG_HOME || path.join(HOME, ".config"), "git/ignore");
    return yield* Effect.orElseSucceed(fs.readFileString(file), () => "");
  });
}
