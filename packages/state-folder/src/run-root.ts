import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { statOf, textOf } from "./look.js";
import { statePathsAt, STAMP } from "./state-paths.js";

const ROOT_FILE = "root";
const IN_STATE = new RegExp(`(?:^|/)(runs|plans)/(${STAMP}/.+)$`);

/** The checkout, or the folder outside a repository, in which a run was begun. Its journal's paths start there. */
export const rootOfRun = (folder: string): string => textOf(path.join(folder, ROOT_FILE)) || usualRoot(folder);

/**
 * Notes a run's root in its folder, which is or will be at `destination`. The usual root is not written down, so that it holds
 * when the repository is moved.
 */
export function recordRoot(folder: string, root: string, destination = folder): void {
  const file = path.join(folder, ROOT_FILE);
  if (root !== usualRoot(destination)) {
    if (textOf(file) !== root) writeFileSync(file, root, { flush: true });
  } else if (destination === folder) rmSync(file, { force: true });
}

/** Where a file that a run's journal names is now. A plan that Brunch kept may have moved with the rest of the state. */
export function fileOfRun(folder: string, file: string): string {
  const named = path.resolve(rootOfRun(folder), file);
  const [, kind, rest] = IN_STATE.exec(named) ?? [];
  if (rest === undefined) return named;
  const moved = path.join(statePathsAt(path.resolve(folder, "../.."))[kind === "runs" ? "runs" : "plans"], rest);
  return statOf(moved) ? moved : named;
}

/** Both `.git/brunch/runs/<run>` and `.brunch/cook/runs/<run>` are this far down. */
const usualRoot = (folder: string): string => path.resolve(folder, "../../../..");
