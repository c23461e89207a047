import type { GitError, Repository } from "@brunchkit/git-workspace";
import { fields, listTree, readBlobs, type TreeEntry } from "@brunchkit/git-workspace/internal";
import {
  canUse,
  dependsOnUse,
  type Freeze,
  languageOf,
  rolesByUse,
  sourceFile,
  withRoles,
} from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";

/** Some paths of a commit, and their roles by name. */
export interface UseOfPaths {
  readonly freeze: Freeze;
  readonly commit: string;
  readonly paths: readonly string[];
  /** The files that the plan's slices write. */
  readonly declared?: readonly string[];
  /** The commit's tree by path, if it has been listed already. */
  readonly entries?: ReadonlyMap<string, TreeEntry>;
}

/** The freeze, with the roles that some paths have by how a commit uses them. It reads only the files that mention them. */
export function freezeByUse(
  repository: Repository,
  { freeze, commit, declared = [], ...given }: UseOfPaths,
): Effect.Effect<Freeze, GitError> {
  return Effect.gen(function* () {
    const open = given.paths.filter((path) => dependsOnUse(path, freeze));
    if (open.length === 0) return freeze;
    const entries = given.entries ?? new Map((yield* listTree(repository, commit)).map((each) => [each.path, each]));
    const paths = open.filter((path) => entries.get(path)?.type === "file");
    const files = [...entries.keys()];
    // What data holds does not decide its role, and it may be large.
    const read = new Map(paths.filter((path) => !languageOf(path)).map((path) => [path, sourceFile(path, "")]));
    const searched = new Set<string>();
    for (let wanted = paths; ;) {
      const unread = wanted.flatMap((path) => entries.get(path) ?? []).filter(({ path }) => !read.has(path));
      const blobs = yield* readBlobs(
        repository,
        unread.map(({ object }) => object),
      );
      for (const { path, object } of unread) read.set(path, sourceFile(path, blobs.get(object) ?? ""));
      const { roles, words } = rolesByUse({ paths, freeze, files, read, searched, declared });
      if (words.length === 0) return withRoles(freeze, roles);
      const manifests = searched.size === 0 ? files.filter((path) => freeze.roleOf(path) === "manifest") : [];
      wanted = [...manifests, ...(yield* filesWith(repository, commit, words))].filter(
        (path) => canUse(path, freeze) && entries.get(path)?.type === "file",
      );
      for (const word of words) searched.add(word);
    }
  });
}

/** The text files of a commit that have any of some words. */
function filesWith({ git }: Repository, commit: string, words: readonly string[]): Effect.Effect<string[], GitError> {
  const argv = ["grep", "-l", "-z", "-I", "-F", "--no-color", "--no-recurse-submodules", "-f", "-", commit, "--"];
  return Effect.map(git(argv, { stdin: `${words.join("\n")}\n`, allow: [1] }), (result) =>
    fields(result).map((name) => name.slice(commit.length + 1)),
  );
}
