import { binarySearch } from "@brunchkit/documents/internal";

/**
 * Pairs as many new keys as it can with old ones, in order, as a map from new index to old. The new keys are distinct,
 * so this is a longest rising subsequence.
 */
export function align(oldKeys: readonly string[], newKeys: readonly string[]): Map<number, number> {
  const firstAt = new Map<string, number>();
  for (const [index, key] of oldKeys.entries()) if (!firstAt.has(key)) firstAt.set(key, index);

  /** For each length, the run of that length which ends on the lowest old index. */
  const runs: Link[] = [];
  for (const [index, key] of newKeys.entries()) {
    const old = firstAt.get(key);
    if (old === undefined) continue;
    const length = binarySearch(runs, (run) => run.old < old);
    runs[length] = { index, old, previous: runs[length - 1] };
  }

  const pairs = new Map<number, number>();
  for (let link = runs.at(-1); link; link = link.previous) pairs.set(link.index, link.old);
  return pairs;
}

interface Link {
  readonly index: number;
  readonly old: number;
  readonly previous: Link | undefined;
}
