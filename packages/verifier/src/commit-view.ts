import type { GitError, Repository } from "@brunchkit/git-workspace";
import { listTree, readBlobs, type TreeEntry, treeOf } from "@brunchkit/git-workspace/internal";
import type { Listing } from "@brunchkit/toolchain-profiles";
import { type Project, wantsText } from "@brunchkit/toolchain-profiles/internal";
import * as Effect from "effect/Effect";

/** What a commit holds. */
export interface CommitView {
  readonly commit: string;
  readonly tree: string;
  readonly entries: ReadonlyMap<string, TreeEntry>;
  readonly listing: Listing;
}

/** Reads a commit's paths, and the files that profiles look into. */
export function viewCommit(repository: Repository, commit: string): Effect.Effect<CommitView, GitError> {
  return Effect.gen(function* () {
    const [tree, entries] = yield* Effect.all([treeOf(repository, commit), listTree(repository, commit)], {
      concurrency: 2,
    });
    const wanted = entries.filter((entry) => entry.type === "file" && wantsText(entry.path));
    const blobs = yield* readBlobs(
      repository,
      wanted.map((entry) => entry.object),
    );
    return {
      commit,
      tree,
      entries: new Map(entries.map((entry) => [entry.path, entry])),
      listing: {
        files: entries.map((entry) => entry.path),
        texts: new Map(wanted.map((entry) => [entry.path, blobs.get(entry.object) ?? ""])),
      },
    };
  });
}

/** The project with the nearest root above a path. */
export function projectOf(projects: readonly Project[], path: string): Project | undefined {
  return projects
    .filter(({ root }) => root === "" || path.startsWith(`${root}/`))
    .sort((a, b) => b.root.length - a.root.length)[0];
}

/** The projects that exist in a commit. One may be listed before a slice creates it. */
export const projectsIn = (projects: readonly Project[], { listing }: CommitView): Project[] =>
  projects.filter(({ root }) => root === "" || listing.files.some((file) => file.startsWith(`${root}/`)));
