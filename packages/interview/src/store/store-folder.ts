import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { breakdown } from "../spec-store-error.js";

export const storeFile = (root: string): string => path.join(root, ".brunch/brunch.db");

/** Makes the database's folder, and hides the database from git. A plan in that folder can still be committed. */
export function prepareFolder(root: string): void {
  const ignore = path.join(root, ".brunch/.gitignore");
  try {
    mkdirSync(path.dirname(ignore), { recursive: true });
    if (!existsSync(ignore)) return writeFileSync(ignore, "/.gitignore\n/brunch.db*\n");
    // That file is the user's, so the rule goes where git keeps those of one clone.
    const exclude = holds(ignore, "/brunch.db*") ? undefined : excludeFile(root);
    if (exclude === undefined || holds(exclude, "/.brunch/brunch.db*")) return;
    mkdirSync(path.dirname(exclude), { recursive: true });
    appendFileSync(exclude, "\n/.brunch/brunch.db*\n");
  } catch (error) {
    throw breakdown(
      "store-failed",
      (error as Error).message,
      `Check that ${path.dirname(ignore)} is a folder that can be written.`,
    );
  }
}

const holds = (file: string, rule: string): boolean =>
  existsSync(file) && readFileSync(file, "utf8").split(/\r?\n/).includes(rule);

/** In a linked worktree or a submodule, `.git` is a file that points onward. */
function excludeFile(root: string): string | undefined {
  const follow = (folder: string, name: string): string =>
    path.resolve(
      folder,
      readFileSync(path.join(folder, name), "utf8")
        .replace(/^gitdir: /, "")
        .trim(),
    );
  const found = statSync(path.join(root, ".git"), { throwIfNoEntry: false });
  if (!found) return undefined;
  const own = found.isFile() ? follow(root, ".git") : path.join(root, ".git");
  return path.join(existsSync(path.join(own, "commondir")) ? follow(own, "commondir") : own, "info/exclude");
}
