import { type GitError, overlay, readBlobs, type Repository, treeOfFiles, writeCommit } from "@brunchkit/git-workspace";
import { viewCommit } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

/** For a repository that has no project yet: a commit on its `HEAD` that adds the profile's scaffold, and replaces nothing. */
export function addScaffold(
  repository: Repository,
  { base, scaffold }: { base: string; scaffold: Readonly<Record<string, string>> },
): Effect.Effect<string, GitError, FileSystem> {
  if (Object.keys(scaffold).length === 0) return Effect.succeed(base);
  return Effect.gen(function* () {
    const { entries } = yield* viewCommit(repository, base);
    const files = new Map<string, string>();
    for (const [path, text] of Object.entries(scaffold)) {
      const old = entries.get(path);
      if (!old) files.set(path, text);
      else if (old.type === "file" && path.endsWith(".gitignore"))
        files.set(path, `${(yield* readBlobs(repository, [old.object])).get(old.object)?.trimEnd()}\n${text}`);
    }
    const from = yield* treeOfFiles(repository, files);
    const tree = yield* overlay(repository, { onto: base, from, paths: [...files.keys()] });
    return yield* writeCommit(repository, { tree, parents: [base], message: "Start the project\n" });
  });
}
