import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { fits, isInside, join } from "../../repo-path.js";

/** Whether a path fits any of the globs, and none of those that start with `!`. */
export function fitsAny(globs: readonly string[]): (path: string) => boolean {
  const wanted = globs.filter((glob) => !glob.startsWith("!")).map((glob) => fits(join(glob)));
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => fits(join(glob.slice(1))));
  return (path) => wanted.some((matches) => matches(path)) && !unwanted.some((matches) => matches(path));
}

/** Whether a path fits any of a command's globs, or lies in any of its folders. */
export function namedBy(paths: readonly string[]): (path: string) => boolean {
  const matches = fitsAny(paths);
  return (path) => matches(path) || paths.some((folder) => isInside(join(folder), path));
}

/** Runners search absolute paths, so a file's gets a slash in front. A malformed pattern finds nothing. */
export function searchesFor(source: string): (file: string) => boolean {
  const pattern = orNothing(() => new RegExp(source.replace(/^\/\//, "/")));
  return (file) => pattern?.test(`/${file}`) ?? false;
}

/** A path as a regular expression that fits only itself. */
export const literalPattern = (path: string): string => path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
