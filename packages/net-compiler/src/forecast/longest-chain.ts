import type { Unit } from "../units.js";

/** The chain of dependencies that takes longest, first unit first. Each unit must come after all that it waits for. */
export function longestChain(
  units: readonly Unit[],
  secondsOf: (unit: Unit) => number,
): { chain: Unit[]; seconds: number } {
  const links = new Map<string, Link>();
  let last: Link | undefined;
  for (const unit of units) {
    const before = unit.waitsFor.map((id) => links.get(id)).reduce(later, undefined);
    const link = { unit, before, end: (before?.end ?? 0) + secondsOf(unit) };
    links.set(unit.id, link);
    last = later(last, link);
  }
  const chain: Unit[] = [];
  for (let link = last; link; link = link.before) chain.push(link.unit);
  return { chain: chain.reverse(), seconds: last?.end ?? 0 };
}

interface Link {
  readonly unit: Unit;
  readonly before: Link | undefined;
  readonly end: number;
}

const later = (a: Link | undefined, b: Link | undefined): Link | undefined => (!a || (b && b.end > a.end) ? b : a);
