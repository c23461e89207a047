import type { Arc, Place } from "@brunchkit/petri-net";
import type { Holding, PlaceLabel } from "@brunchkit/petri-net/internal";
import type { Slice } from "@brunchkit/plan-contract";
import { writeLocks } from "./write-locks.js";

/** What units share: the agent pool and the write locks. Their places are the first in the net. */
export interface Resources {
  readonly places: readonly Place[];
  readonly labels: readonly PlaceLabel[];
  readonly holdings: readonly Holding[];
  readonly claimOf: (unit: string) => Claim;
}

/** What one unit takes. Units with no locks share one claim. */
export interface Claim {
  readonly pool: Arc;
  readonly locks: readonly Arc[];
  /** Its holding from its start to its end, if it has locks. */
  readonly started: number | undefined;
  /** Its holding while an agent works. */
  readonly working: number;
}

/** Lays out a plan's resources in the one order in which they are taken: locks by path, and then the pool. */
export function resourcesOf(slices: readonly Slice[], jobs: number): Resources {
  const locks = writeLocks(slices);
  const paths = [...new Set([...locks.values()].flat())];
  const placeOf = new Map(paths.map((path, index) => [path, index + 1]));
  const orderOf = new Map(paths.toSorted().map((path, order) => [path, order]));
  const pool: Arc = { place: "plan:pool", weight: 1 };
  const lockId = (path: string): string => `plan:lock:${path}`;
  const holdings: Holding[] = [];
  const hold = (below: number | undefined, resource: number): number =>
    holdings.push(below === undefined ? { resource } : { resource, below }) - 1;

  function claim(own: readonly string[]): Claim {
    const started = own.reduce<number | undefined>(
      (below, path) => hold(below, placeOf.get(path) as number),
      undefined,
    );
    return { pool, locks: own.map((path) => ({ place: lockId(path), weight: 1 })), started, working: hold(started, 0) };
  }

  const unlocked = claim([]);
  const claims = new Map([...locks].map(([unit, own]) => [unit, claim(own)]));
  return {
    places: [{ id: pool.place, initial: jobs }, ...paths.map((path) => ({ id: lockId(path), initial: 1 }))],
    labels: [
      { role: "resource", order: paths.length },
      ...paths.map((path): PlaceLabel => ({ role: "resource", order: orderOf.get(path) as number })),
    ],
    holdings,
    claimOf: (unit) => claims.get(unit) ?? unlocked,
  };
}
