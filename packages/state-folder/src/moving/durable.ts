import * as fs from "node:fs";
import path from "node:path";

/** Gives `to` all of `from` or nothing, by way of `staging`, with each file's times. It is on disk when this returns. */
export function copyWhole(from: string, to: string, staging: string): void {
  fs.rmSync(staging, { recursive: true, force: true });
  try {
    copyTree(from, staging);
    fs.renameSync(staging, to);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  flush(path.dirname(to));
}

/** Renames a file or a folder. False if the two places are on different file systems. */
export function renamed(from: string, to: string): boolean {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EXDEV") return false;
    throw error;
  }
  flush(path.dirname(to));
  return true;
}

/** Node's own recursive form reports a full or read-only disk as a missing file. */
export function makeFolder(folder: string): void {
  if (fs.existsSync(folder)) return;
  makeFolder(path.dirname(folder));
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** Whether two files or folders hold the same. */
export function isSame(one: string, other: string): boolean {
  const first = fs.lstatSync(one);
  const second = fs.lstatSync(other);
  if (first.isSymbolicLink()) return second.isSymbolicLink() && fs.readlinkSync(one) === fs.readlinkSync(other);
  if (first.isFile())
    return second.isFile() && first.size === second.size && fs.readFileSync(one).equals(fs.readFileSync(other));
  if (!first.isDirectory() || !second.isDirectory()) return false;
  const names = fs.readdirSync(one).sort();
  return (
    names.join("/") === fs.readdirSync(other).sort().join("/") &&
    names.every((name) => isSame(path.join(one, name), path.join(other, name)))
  );
}

function copyTree(from: string, to: string): void {
  const stats = fs.lstatSync(from);
  if (stats.isSymbolicLink()) return fs.symlinkSync(fs.readlinkSync(from), to);
  if (stats.isDirectory()) {
    fs.mkdirSync(to);
    for (const name of fs.readdirSync(from)) copyTree(path.join(from, name), path.join(to, name));
  } else if (stats.isFile()) fs.copyFileSync(from, to);
  else throw new Error(`${from} is neither a file nor a folder`);
  // A run's logs are put in order by these.
  fs.utimesSync(to, stats.atime, stats.mtime);
  flush(to);
}

function flush(location: string): void {
  const descriptor = fs.openSync(location, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
