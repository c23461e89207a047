import { baseName, folderOf, isInside, join, relative } from "./repo-path.js";

/** A commit as the pure code sees it: every path, and the text of the files that `wantsText` asks for. */
export interface Listing {
  readonly files: readonly string[];
  readonly texts: ReadonlyMap<string, string>;
}

/** One project of a commit: the whole listing, and the project's root in it. */
export interface ProjectFiles {
  readonly listing: Listing;
  readonly root: string;
}

/** The folders that hold a file of this name, in the order of their paths. */
export const foldersWith = (listing: Listing, name: string): string[] =>
  listing.files
    .filter((file) => baseName(file) === name)
    .map(folderOf)
    .sort();

/** The first of these files that a project's root holds, from the repository root. */
export const firstIn = (listing: Listing, root: string, names: readonly string[]): string | undefined =>
  names.map((name) => join(root, name)).find((file) => listing.files.includes(file));

/** A project's files whose path from its root matches. */
export const filesMatching = ({ listing, root }: ProjectFiles, pattern: RegExp): string[] =>
  listing.files.filter((file) => isInside(root, file) && pattern.test(relative(root, file)));
