import { fits, join, relative } from "../../repo-path.js";
import type { Suite } from "./suites.js";

/** What the configs in one folder are seen to say. Globs are from that folder. */
export interface ConfigOutline {
  /** From the repository root. */
  readonly files: readonly string[];
  readonly projects: readonly string[];
  /** Which files are tests; none where that is left to the runner. */
  readonly include: readonly string[];
}

/** Whether the root's run takes in a member, for runners whose config may list projects. */
export function coversByConfig(root: Suite, member: Suite, outlineOf: (suite: Suite) => ConfigOutline): boolean {
  const [{ files, projects, include }, own] = [outlineOf(root), outlineOf(member).files];
  const names = (globs: readonly string[], paths: readonly string[]): boolean =>
    globs
      .filter((glob) => !glob.startsWith("!"))
      .some((glob) => paths.map((path) => relative(root.pack.folder, path)).some(fits(join(glob))));

  if (names(projects, [member.pack.folder, ...own])) return true;
  if (own.length > 0) return false;
  if (member.commands.length === 0) return root.commands.length > 0 || files.length > 0;
  return names(include, member.testFiles);
}
