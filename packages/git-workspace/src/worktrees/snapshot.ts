import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { fields, type GitError, line, orGitError } from "../git.js";
import type { Submodule } from "./submodules.js";
import type { Worktree } from "./worktree.js";

/** A worktree's files, stored. */
export interface Snapshot {
  readonly tree: string;
  /** What could not be stored as it was, one sentence each. */
  readonly notes: readonly string[];
}

/** Stores every file that is not ignored in a worktree, which was given `commit`. */
export function takeSnapshot(
  worktree: Worktree,
  { commit, submodules }: { commit: string; submodules: readonly Submodule[] },
): Effect.Effect<Snapshot, GitError, FileSystem> {
  return Effect.gen(function* () {
    const notes = (yield* flattenNestedRepositories(worktree)).map(
      (folder) => `${folder} was a repository of its own: its files were kept, and its history was not.`,
    );
    const added = yield* worktree.git(["add", "--all", "--ignore-errors", "--verbose"], { allow: [1] });
    const stored = [...added.stdout.toString().matchAll(/^add '(.*)'$/gm)].map(([, file = ""]) => file);
    yield* Effect.forEach(stored, (file) => keepIfUntouched(worktree, commit, file));
    if (added.exitCode !== 0) notes.push(`Git would not store some files: ${added.stderr.trim().slice(0, 1000)}`);
    for (const submodule of submodules) {
      const edited = fields(yield* submodule.git(["ls-files", "-z", "--modified", "--others", "--exclude-standard"]));
      if (edited.length === 0) continue;
      notes.push(
        `Edits inside the submodule ${submodule.path} cannot be delivered: ${edited.slice(0, 10).join(", ")}.`,
      );
    }
    return { tree: line(yield* worktree.git(["write-tree"])), notes };
  });
}

/** Git puts line ends in order as it stores a file, which would change one that was committed before its attributes were. */
function keepIfUntouched(worktree: Worktree, commit: string, file: string): Effect.Effect<void, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const place = path.join(worktree.path, file);
    // A link may lead to something that has no end.
    if (yield* Effect.isSuccess(fs.readLink(place))) return;
    const text = yield* Effect.orElseSucceed(fs.readFile(place), () => new Uint8Array());
    if (!Buffer.from(text).includes("\r\n")) return;
    const given = yield* worktree.git(["cat-file", "--filters", `${commit}:${file}`], { allow: [128] });
    if (given.exitCode !== 0 || given.stdout !== Buffer.from(text).toString()) return;
    const object = line(yield* worktree.git(["rev-parse", `${commit}:${file}`]));
    const [mode, stored = ""] = line(yield* worktree.git(["ls-files", "--stage", "--", `:(literal)${file}`])).split(
      " ",
    );
    // As text, two bytes that are not UTF-8 look alike. Git tells them apart.
    const compare = ["diff", "--quiet", "--no-ext-diff", "--no-textconv", "--ignore-cr-at-eol", object, stored];
    if ((yield* worktree.git(compare, { allow: [1] })).exitCode !== 0) return;
    yield* worktree.git(["update-index", "--cacheinfo", `${mode},${object},${file}`]);
  });
}

/** Git would store a nested repository as a pointer to a commit that nobody has, and its files would be lost. */
function flattenNestedRepositories(worktree: Worktree): Effect.Effect<string[], GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const flattened: string[] = [];
    for (;;) {
      const untracked = fields(yield* worktree.git(["ls-files", "-z", "--others", "--exclude-standard"]));
      const nested = untracked.filter((file) => file.endsWith("/"));
      if (nested.length === 0) return flattened;
      for (const folder of nested)
        yield* orGitError(fs.remove(path.join(worktree.path, folder, ".git"), { recursive: true }));
      flattened.push(...nested);
    }
  });
}
