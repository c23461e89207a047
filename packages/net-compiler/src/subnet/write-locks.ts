import { grouped } from "@brunchkit/documents/internal/grouped";
import type { Slice } from "@brunchkit/plan-contract";

/**
 * The paths that each slice must hold while it works: those that it and another slice both cover.
 * A slice covers its `writes`, its targets and all beneath them. Case is ignored, as some file systems ignore it.
 */
export function writeLocks(slices: readonly Slice[]): Map<string, string[]> {
  const declared = new Map<string, string[]>();
  const declare = (path: string, id: string): void => {
    const key = path.toLowerCase();
    const ids = declared.get(key);
    if (!ids) declared.set(key, [id]);
    else if (ids.at(-1) !== id) ids.push(id);
  };
  for (const { id, writes, verification } of slices) {
    for (const path of writes) declare(path, id);
    for (const { target } of verification) declare(target, id);
  }
  const shared = new Map<string, Set<string>>();
  declared.forEach((ids, path) => {
    const covering = withFolders(path, ids, declared);
    if (covering.some((id) => id !== ids[0])) shared.set(path, new Set(covering));
  });
  const paths = [...shared.keys()].sort();
  return grouped(paths.flatMap((path) => [...(shared.get(path) ?? [])].map((id) => [id, path] as const)));
}

/** The slices that declare a folder above a path, outermost first, and then those that declare the path. */
function withFolders(path: string, own: string[], declared: ReadonlyMap<string, string[]>): string[] {
  let covering = own;
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    covering = declared.get(path.slice(0, end))?.concat(covering) ?? covering;
  }
  return covering;
}
