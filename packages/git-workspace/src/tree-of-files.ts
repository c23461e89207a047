import * as Effect from "effect/Effect";
import { type GitError, line } from "./git.js";
import type { Repository } from "./repository.js";

/** Writes a tree that holds these files, path to text, and nothing else. */
export function treeOfFiles(
  repository: Repository,
  files: ReadonlyMap<string, string>,
): Effect.Effect<string, GitError> {
  const { git } = repository;
  const entry = (name: string): Effect.Effect<string, GitError> => {
    const stdin = files.get(name);
    if (stdin !== undefined)
      return Effect.map(
        git(["hash-object", "-w", "--stdin"], { stdin }),
        (blob) => `100644 blob ${line(blob)}\t${name}\0`,
      );
    const inside = [...files].flatMap(([path, text]) =>
      path.startsWith(`${name}/`) ? [[path.slice(name.length + 1), text] as const] : [],
    );
    return Effect.map(treeOfFiles(repository, new Map(inside)), (tree) => `040000 tree ${tree}\t${name}\0`);
  };
  const names = new Set([...files.keys()].map((path) => path.split("/")[0] ?? path));
  return Effect.flatMap(Effect.forEach(names, entry), (entries) =>
    Effect.map(git(["mktree", "-z"], { stdin: entries.join("") }), line),
  );
}
