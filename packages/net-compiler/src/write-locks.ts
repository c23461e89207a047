import type { Slice } from "@brunchkit/plan-contract";

/**
 * The paths that each slice must hold while it works: those that it and another slice both cover.
 * A slice covers its `writes`, its targets and all beneath them. Case is ignored, as some file systems ignore it.
 */
export function writeLocks(slices: readonly Slice[]): Map<string, string[]> {
  const declared = new Map<string, Set<string>>();
  for (const slice of slices) {
    for (const path of [...slice.writes, ...slice.verification.map(({ target }) => target)]) {
      const key = path.toLowerCase();
      declared.set(key, (declared.get(key) ?? new Set<string>()).add(slice.id));
    }
  }
  const locks = new Map<string, string[]>();
  for (const path of [...declared.keys()].sort()) {
    const covering = new Set(withFolders(path).flatMap((each) => [...(declared.get(each) ?? [])]));
    if (covering.size < 2) continue;
    for (const id of covering) {
      const held = locks.get(id);
      if (held) held.push(path);
      else locks.set(id, [path]);
    }
  }
  return locks;
}

const withFolders = (path: string): string[] =>
  path.split("/").map((_, index, parts) => parts.slice(0, index + 1).join("/"));
