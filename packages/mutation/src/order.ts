import type { Mutant } from "./mutant.js";

/** How many are chosen one by one. No runner gets further, so the rest only follow. */
const CHOSEN = 100;

const RANK_COST = { telling: 0, fair: 6, doubtful: 1500 };
const LINE_COST = 1000;

/**
 * Puts first the mutants that say most: one on each line before a second on any, spread over files, functions and
 * kinds, with a whole body in every third place. Doubtful ones wait for a second round. The seed settles ties.
 */
export function orderMutants(mutants: readonly Mutant[], seed: string): Mutant[] {
  const waiting = mutants
    .map((mutant) => {
      const identity = JSON.stringify([mutant.file, mutant.start, mutant.end, mutant.replacement]);
      return { mutant, identity, lot: hash(seed + identity), groups: groupsOf(mutant) };
    })
    .sort((a, b) => a.lot - b.lot || (a.identity < b.identity ? -1 : 1));
  const uses = new Map<string, number>();
  const ordered: Mutant[] = [];
  while (ordered.length < CHOSEN && waiting.length > 0) {
    const bodyCost = ordered.length % 3 === 0 ? -LINE_COST / 2 : LINE_COST / 2;
    const costs = waiting.map(({ mutant, groups }) =>
      groups.reduce(
        (sum, [group, cost]) => sum + cost * (uses.get(group) ?? 0),
        RANK_COST[mutant.rank ?? "fair"] + (mutant.kind === "body" ? bodyCost : 0),
      ),
    );
    const least = costs.reduce((a, b) => Math.min(a, b));
    for (const { mutant, groups } of waiting.splice(costs.indexOf(least), 1)) {
      ordered.push(mutant);
      for (const [group] of groups) uses.set(group, (uses.get(group) ?? 0) + 1);
    }
  }
  return [...ordered, ...waiting.map(({ mutant }) => mutant)];
}

/** The groups that a mutant is in, each with what it costs for every mutant of that group that is ahead of it. */
function groupsOf({ file, line, within, kind }: Mutant): readonly (readonly [group: string, cost: number])[] {
  return [
    // A body's mutant says nothing of the line that it is shown on.
    [JSON.stringify(["line", file, kind === "body" ? within : line]), LINE_COST],
    [JSON.stringify(["function", file, within]), 3],
    [JSON.stringify(["kind", file, within, kind]), 3],
    [JSON.stringify(["file", file]), 2],
  ];
}

/** FNV-1a, with a last mix so that texts which differ only at their end are far apart. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index += 1) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return Math.imul(value ^ (value >>> 15), 0x85ebca6b) >>> 0;
}
