import type { Listing } from "../listing.js";
import { baseName, join } from "../repo-path.js";

/** The folders that hold a file of this name, in the order of their paths. */
export const foldersWith = (listing: Listing, name: string): string[] =>
  listing.files
    .filter((file) => baseName(file) === name)
    .map(folderOf)
    .sort();

/** The folder that a path is in. */
export const folderOf = (path: string): string => join(path, "..");

/** The folder that one of a slice's `writes` is in, or names. */
export const folderNear = (path: string): string => (baseName(path).includes(".") ? folderOf(path) : join(path));
