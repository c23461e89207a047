import { mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { draftOf, FOLDER, identityOf, occupantsOf, pruneFolders, putFile, stampOf } from "./files.js";
import type { MoveContext, MovedPath, Side } from "./move.js";

/** Removes a copy that was cut off on its way from another disk. */
export function removeDrafts({ repository: { root } }: MoveContext, changes: readonly MovedPath[]): void {
  for (const draft of changes.map((change) => draftOf(change.path)))
    if (identityOf(root, draft) !== undefined) rmSync(path.join(root, draft));
}

/** The paths at which something of the user's stops the changes from being made, or from being finished. */
export function obstaclesTo(context: MoveContext, changes: readonly MovedPath[]): string[] {
  const { root } = context.repository;
  const { removals, writes } = workLeft(context, changes, "after");
  const doomed = new Set(removals.map((change) => identityOf(root, change.path)));
  const inTheWay = (file: string): string[] =>
    occupantsOf(root, file).filter((each) => !doomed.has(identityOf(root, each)));
  const left = new Set(writes);
  const aliases = otherNames(context, changes, "after");
  const obstacles = changes.flatMap((change): string[] => {
    const { path: file, before, after } = change;
    const now = stampOf(root, file);
    if (!isFile(after.stamp)) {
      const isEdited = isFile(before.stamp) && isFile(now) && now !== before.stamp;
      if (isEdited && !aliases.has(file)) return [file];
      return after.stamp === FOLDER && now !== FOLDER ? inTheWay(file) : [];
    }
    // An edit to a file that was already written is an edit to the new version, and stays as one.
    if (!left.has(change)) return now === after.stamp || (isFile(now) && now !== before.stamp) ? [] : [file];
    if (stampOf(path.join(context.folder, "after"), file) !== after.stamp) return [file];
    if (isFile(before.stamp)) return now === before.stamp ? [] : [file];
    return inTheWay(file);
  });
  return [...new Set(obstacles)];
}

/**
 * Makes the files as one side of the changes has them. It replaces or removes only what is exactly as the other side has
 * it, and gives the paths that it could not write for that reason.
 */
export function swapFiles(context: MoveContext, changes: readonly MovedPath[], side: Side): string[] {
  const { root } = context.repository;
  const other = opposite(side);
  const { removals, writes } = workLeft(context, changes, side);
  for (const change of removals)
    if (stampOf(root, change.path) === change[other].stamp) rmSync(path.join(root, change.path));
  for (const change of changes.filter((each) => each[side].stamp === undefined && each[other].stamp !== undefined))
    pruneFolders(root, change[other].stamp === FOLDER ? change.path : path.dirname(change.path));

  const kept: string[] = [];
  for (const change of writes) {
    const { path: file, [other]: replaced } = change;
    const isFree = isFile(replaced.stamp)
      ? stampOf(root, file) === replaced.stamp
      : occupantsOf(root, file).length === 0;
    if (isFree) putFile(path.join(context.folder, side, file), path.join(root, file));
    else kept.push(file);
  }
  for (const { path: file } of changes.filter((change) => change[side].stamp === FOLDER))
    if (occupantsOf(root, file).length === 0) mkdirSync(path.join(root, file), { recursive: true });
  return kept;
}

function workLeft(
  context: MoveContext,
  changes: readonly MovedPath[],
  side: Side,
): Record<"removals" | "writes", MovedPath[]> {
  const { root } = context.repository;
  const other = opposite(side);
  const aliases = otherNames(context, changes, side);
  return {
    removals: changes.filter(
      (change) =>
        isFile(change[other].stamp) &&
        !isFile(change[side].stamp) &&
        stampOf(root, change.path) === change[other].stamp &&
        !aliases.has(change.path),
    ),
    writes: changes.filter((change) => isFile(change[side].stamp) && !isWritten(context, change, side)),
  };
}

/** Writing a file takes its copy out of the move's folder, so the copies that are left say how far the work has got. */
export const isWritten = ({ folder }: MoveContext, change: MovedPath, side: Side): boolean =>
  !isFile(change[side].stamp) || identityOf(path.join(folder, side), change.path) === undefined;

/** On a disk that ignores case, a name that is to go also finds the file that has been written in its place. */
function otherNames(context: MoveContext, changes: readonly MovedPath[], side: Side): Set<string> {
  const { root } = context.repository;
  const written = changes.filter((change) => isFile(change[side].stamp) && isWritten(context, change, side));
  const byFoldedName = new Map(written.map(({ path: file }) => [file.toLowerCase(), file]));
  const isOtherName = (file: string): boolean => {
    const twin = byFoldedName.get(file.toLowerCase()) ?? file;
    return twin !== file && identityOf(root, twin) === identityOf(root, file);
  };
  return new Set(changes.map((change) => change.path).filter(isOtherName));
}

export const isFile = (stamp: string | undefined): boolean => stamp !== undefined && stamp !== FOLDER;

export const opposite = (side: Side): Side => (side === "before" ? "after" : "before");
