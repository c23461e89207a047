import { createHash } from "node:crypto";
import * as fs from "node:fs";
import path from "node:path";
import { GitError } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";

/** The stamp of a folder, which is all that a submodule is to the checkout that holds it. */
export const FOLDER = "folder";

/** Tells what is at a path from anything else that could be there. It follows no link, on the way or at the end. */
export function stampOf(root: string, file: string): string | undefined {
  const location = path.join(root, file);
  const stats = statOf(root, file);
  if (!stats) return undefined;
  if (stats.isDirectory()) return FOLDER;
  if (stats.isSymbolicLink()) return `link ${fs.readlinkSync(location)}`;
  if (!stats.isFile()) return "special";
  return `${stats.mode & 0o100 ? "program" : "file"} ${digestOf(location)}`;
}

/** Is the same for two names of one file, as on a disk that ignores case. */
export function identityOf(root: string, file: string): string | undefined {
  const stats = statOf(root, file) && fs.lstatSync(path.join(root, file), { bigint: true });
  return stats && `${stats.dev} ${stats.ino}`;
}

/** The files and links that would have to go for a file to be written at a path: above it, at it or below it. */
export function occupantsOf(root: string, file: string): string[] {
  const above = nonFolderAbove(root, file);
  if (above !== undefined) return statOf(root, above) ? [above] : [];
  const stats = statOf(root, file);
  if (!stats?.isDirectory()) return stats ? [file] : [];
  return fs.readdirSync(path.join(root, file)).flatMap((name) => occupantsOf(root, `${file}/${name}`));
}

/** Copies a file or a link. */
export function copyFile(source: string, target: string): void {
  fs.mkdirSync(path.dirname(target), { recursive: true });
  if (fs.lstatSync(source).isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), target);
  else fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
}

/** Moves a file into place in one step, so that the path holds either all of what it did or all of this. */
export function putFile(source: string, target: string): void {
  if (ifPresent(() => fs.lstatSync(target))?.isDirectory()) removeEmptyFolders(target);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.renameSync(source, target);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    copyFile(source, draftOf(target));
    fs.rmSync(source);
    fs.renameSync(draftOf(target), target);
  }
}

/** Where a file is copied first, if the git folder is on another disk. */
export const draftOf = (file: string): string => `${file}.brunch-draft`;

/** Removes the folders that a path leaves empty, as git does. The working folder stays. */
export function pruneFolders(root: string, folder: string): void {
  for (let each = folder; each !== "."; each = path.dirname(each)) {
    const location = path.join(root, each);
    const stats = statOf(root, each);
    if (!stats) continue;
    if (!stats.isDirectory() || location === process.cwd() || fs.readdirSync(location).length > 0) return;
    fs.rmdirSync(location);
  }
}

function removeEmptyFolders(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) removeEmptyFolders(path.join(folder, entry.name));
  fs.rmdirSync(folder);
}

const statOf = (root: string, file: string): fs.Stats | undefined =>
  nonFolderAbove(root, file) === undefined ? ifPresent(() => fs.lstatSync(path.join(root, file))) : undefined;

function nonFolderAbove(root: string, file: string): string | undefined {
  const parts = file.split("/").slice(0, -1);
  return parts
    .map((_, index) => parts.slice(0, index + 1).join("/"))
    .find((folder) => !ifPresent(() => fs.lstatSync(path.join(root, folder)))?.isDirectory());
}

function digestOf(file: string): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(1 << 16);
  const handle = fs.openSync(file, "r");
  try {
    for (let size = fs.readSync(handle, chunk); size > 0; size = fs.readSync(handle, chunk))
      hash.update(chunk.subarray(0, size));
  } finally {
    fs.closeSync(handle);
  }
  return hash.digest("hex");
}

/** Does work on files without yielding, so that no signal's handler runs in the middle of it. */
export const onDisk = <A>(work: () => A): Effect.Effect<A, GitError> =>
  Effect.try({ try: work, catch: (error) => new GitError({ message: (error as Error).message }) });

/** What reading a path gives, or undefined if nothing is there. */
export function ifPresent<A>(read: () => A): A | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}
