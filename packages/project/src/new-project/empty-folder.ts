import { lstatSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import type { GitError } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import type { Locations } from "../locations.js";

/** What people put in a folder before it has code, and would commit. */
export const FIRST_FILES =
  /^(?:(?:readme|licen[cs]e|copying|agents|claude)(?:\.(?:md|txt|rst))?|brunch\.yaml|\.gitignore|\.gitattributes|\.editorconfig)$/i;

/** What an operating system leaves in a folder. */
export const LITTER = [".DS_Store", "Thumbs.db", "desktop.ini"];

/** A folder with more is plainly not empty, and is not walked to its end. */
const MAX_ENTRIES = 500;

/** A folder that has no history, and so may become a project's repository. */
export interface BareFolder {
  /** The user has run `git init` in it. */
  readonly isRepository: boolean;
  /** Its files, less hidden ones, litter, `FIRST_FILES`, a plan and the spec. */
  readonly others: readonly string[];
}

/** Undefined if the folder has commits, lies inside a repository, or is a home folder. `spec` holds real paths. */
export function readBareFolder(
  { repository, dir, program, home, worktrees }: Locations,
  spec: readonly string[],
): Effect.Effect<BareFolder | undefined, GitError> {
  return Effect.gen(function* () {
    const isInside = (place: string): boolean =>
      `${orNothing(() => realpathSync(place)) ?? place}/`.startsWith(`${dir}/`);
    if (dir === "/" || [program.env["HOME"] || homedir(), home, worktrees].some(isInside)) return undefined;
    if (repository && repository.root !== dir) return undefined;
    if (repository && (yield* repository.git(["rev-list", "-1", "--all"])).stdout !== "") return undefined;
    // A `.git` that git does not take for a repository is somebody's, and is not to be written in.
    if (!repository && lstatSync(path.join(dir, ".git"), { throwIfNoEntry: false })) return undefined;
    const isSpec = (file: string): boolean => spec.includes(orNothing(() => realpathSync(path.join(dir, file))) ?? "");
    const others = orNothing(() => visibleFiles(dir))?.filter(
      (file) => !FIRST_FILES.test(file) && file !== "plan.yaml" && !isSpec(file),
    );
    return others && { isRepository: repository !== undefined, others };
  });
}

function visibleFiles(root: string): string[] | undefined {
  const folders = [""];
  const files: string[] = [];
  for (const folder of folders) {
    for (const entry of readdirSync(path.join(root, folder), { withFileTypes: true }))
      if (!entry.name.startsWith(".") && !LITTER.includes(entry.name))
        (entry.isDirectory() ? folders : files).push(path.posix.join(folder, entry.name));
    if (folders.length + files.length > MAX_ENTRIES) return undefined;
  }
  return files.sort();
}
