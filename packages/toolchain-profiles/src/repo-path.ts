import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import picomatch from "picomatch/posix.js";

/** Joins paths and settles `.` and `..`. The repository's root is "". */
export function join(...paths: readonly string[]): string {
  const parts: string[] = [];
  for (const part of paths.flatMap((path) => path.split("/"))) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The absolute path of something in a checkout. */
export const absolute = (checkout: string, ...paths: readonly string[]): string => `/${join(checkout, ...paths)}`;

/** The last part of a path. */
export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The folder that a path is in. */
export const folderOf = (path: string): string => join(path, "..");

/** The folder that one of a slice's `writes` is in, or names. */
export const folderNear = (path: string): string => (baseName(path).includes(".") ? folderOf(path) : join(path));

/** Whether a path is the folder or lies under it. */
export const isInside = (folder: string, path: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

/** The way from a folder to a path. */
export function relative(folder: string, path: string): string {
  const from = folder.split("/").filter(Boolean);
  const to = path.split("/").filter(Boolean);
  const fork = from.findIndex((part, index) => part !== to[index]);
  const shared = fork < 0 ? from.length : fork;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** A folder and every folder above it, nearest first, ending with the root. */
export function upwards(folder: string): string[] {
  const parts = folder.split("/").filter(Boolean);
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join("/")), ""];
}

/** Whether a path fits a glob from a repository's own files, where a malformed glob fits nothing. */
export function fits(glob: string): (path: string) => boolean {
  const matches = orNothing(() => picomatch(glob, { dot: true }));
  return (path) => matches?.(path) ?? false;
}
