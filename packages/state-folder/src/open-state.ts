import path from "node:path";
import { isHeld } from "./claims.js";
import { type Environment, stateFolder } from "./locate.js";
import { entriesOf } from "./look.js";
import { moveState } from "./moving/move-state.js";
import { earlierStatePaths, hasStore, type StatePaths, statePathsAt, STAMP } from "./state-paths.js";

/** Where a repository's state is. `store` is in an earlier place while it is the only one and cannot be moved. */
export interface State extends StatePaths {
  /** The folders of runs that cannot be moved yet, and are read where they are. */
  readonly unmovedRuns: readonly string[];
}

const RUN_ID = new RegExp(`^${STAMP}$`);

/**
 * Finds the state of a folder's repository, having moved to it whatever is in an earlier place. It says on stderr what it
 * moved, and what it could not and why. With nothing to move, it writes nothing.
 */
export function openState(dir: string, env: Environment = process.env): State {
  const paths = statePathsAt(stateFolder(dir, env));
  const left = earlierStatePaths(dir, env).flatMap((earlier) => moveState(earlier, paths, env));
  const unmovedStore = left.find(({ kind }) => kind === "store")?.file;
  return {
    ...paths,
    store: unmovedStore === undefined || hasStore(paths) ? paths.store : unmovedStore,
    unmovedRuns: left.filter(({ kind }) => kind === "runs").map(({ file }) => file),
  };
}

/** The folder of each run, latest first. */
export function runFolders({ folder: state, unmovedRuns }: Pick<State, "folder" | "unmovedRuns">): string[] {
  const { runs } = statePathsAt(state);
  const folders = new Map(entriesOf(runs).map(({ name }) => [name, path.join(runs, name)]));
  for (const folder of unmovedRuns)
    if (!folders.has(path.basename(folder)) || isHeld(folder)) folders.set(path.basename(folder), folder);
  return [...folders]
    .filter(([id]) => RUN_ID.test(id))
    .sort(([one], [other]) => (one < other ? 1 : -1))
    .map(([, folder]) => folder);
}
