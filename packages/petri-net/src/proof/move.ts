import { type IndexedNet, NONE } from "../indexed-net.js";
import { CONTROL, END, type Labelling, LEFT, RESOURCE, SPENT } from "./labelling.js";

/** A transition as the proof sees it: a unit's token goes from one place to another, on at most one condition. */
export interface Move {
  readonly from: number;
  readonly to: number;
  /** The input that it depends on besides resources: another unit's end, or a place of its own budget. Or NONE. */
  readonly guard: number;
}

/** Gives a function that reads a transition's arcs as a move, or says why they are not a sound one. */
export function moveReader(indexed: IndexedNet, labelling: Labelling): (transition: number) => Move | string {
  const { net, bounds, arcPlace, arcWeight } = indexed;
  const { role, owner, rank, holding, partner, top, below } = labelling;
  /** By resource: the last side of a transition that had an arc to it. */
  const lastSide = new Int32Array(role.length).fill(NONE);
  const name = (place: number): string => `"${net.places[place]?.id}"`;

  /** What is left of a holding without the `count` resources of a side, if they are just those on its top. */
  function without(held: number, side: number, count: number): number | undefined {
    let rest = held;
    for (let left = count; left > 0; left -= 1) {
      if (rest === NONE || lastSide[top[rest] as number] !== side) return undefined;
      rest = below[rest] as number;
    }
    return rest;
  }

  function guardProblem(from: number, guardArc: number, returnArc: number): string | undefined {
    if (guardArc === NONE) return `puts tokens in ${name(arcPlace[returnArc] as number)} from nowhere`;
    const guard = arcPlace[guardArc] as number;
    const weight = arcWeight[guardArc] as number;
    const back = role[guard] === LEFT ? (partner[guard] as number) : guard;
    if (returnArc === NONE || arcPlace[returnArc] !== back || arcWeight[returnArc] !== weight) {
      return `takes from ${name(guard)} and does not put as much in ${name(back)}`;
    }
    if (role[guard] === END) {
      if ((owner[guard] as number) >= (owner[from] as number)) return `reads ${name(guard)}, of no earlier unit`;
      return holding[from] === NONE ? undefined : `waits for ${name(guard)} while it holds a resource`;
    }
    if (owner[guard] !== owner[from]) return `uses ${name(guard)}, which is another unit's budget`;
    if (role[guard] === LEFT) return undefined;
    const size = (net.places[guard]?.initial as number) + (net.places[partner[guard] as number]?.initial as number);
    return weight === size ? undefined : `reads ${weight} of ${name(guard)}, in a budget of ${size}`;
  }

  return (transition) => {
    const inputs = 2 * transition;
    const outputs = inputs + 1;
    let from = NONE;
    let guardArc = NONE;
    let taken = 0;
    for (let arc = bounds[inputs] as number; arc < (bounds[outputs] as number); arc += 1) {
      const place = arcPlace[arc] as number;
      if (arcWeight[arc] !== 1 && role[place] !== SPENT) return `takes more than one token from ${name(place)}`;
      if (role[place] === RESOURCE) {
        lastSide[place] = inputs;
        taken += 1;
      } else if (role[place] === CONTROL) {
        if (from !== NONE) return "takes two control tokens";
        from = place;
      } else if (guardArc === NONE) guardArc = arc;
      else return "has more than one condition";
    }
    if (from === NONE) return "takes no unit's control token";

    let to = NONE;
    let returnArc = NONE;
    let given = 0;
    for (let arc = bounds[outputs] as number; arc < (bounds[outputs + 1] as number); arc += 1) {
      const place = arcPlace[arc] as number;
      if (arcWeight[arc] !== 1 && role[place] !== SPENT) return `puts more than one token in ${name(place)}`;
      if (role[place] === RESOURCE) {
        lastSide[place] = outputs;
        given += 1;
      } else if (owner[place] === owner[from] && (role[place] === CONTROL || role[place] === END)) {
        if (to !== NONE) return "makes two control tokens";
        to = place;
      } else if (returnArc === NONE) returnArc = arc;
      else return `puts tokens in ${name(place)} from nowhere`;
    }
    if (to === NONE) return "loses its unit's control token";

    const problem = guardArc === NONE && returnArc === NONE ? undefined : guardProblem(from, guardArc, returnArc);
    if (problem) return problem;
    const guard = guardArc === NONE ? NONE : (arcPlace[guardArc] as number);
    if ((rank[to] as number) <= (rank[from] as number) && (guard === NONE || role[guard] !== LEFT)) {
      return "neither raises its unit's rank nor spends a budget, so it could fire for ever";
    }
    // To do both would be to wait for one resource while holding another that may come later in the order.
    if (taken > 0 && given > 0) return "both takes and returns resources";
    const kept = without(holding[from] as number, outputs, given);
    if (kept === undefined || kept !== without(holding[to] as number, inputs, taken)) {
      return `does not move just the resources by which ${name(from)} and ${name(to)} differ`;
    }
    return { from, to, guard };
  };
}
