import fc from "fast-check";
import type { Net } from "../src/index.js";

type Weights = Record<string, number>;

/** A net from its marking, and each transition's inputs and outputs. */
export function netOf(marking: Weights, transitions: Record<string, [Weights, Weights]>): Net {
  const arcs = (weights: Weights) => Object.entries(weights).map(([place, weight]) => ({ place, weight }));
  return {
    format: 1,
    places: Object.entries(marking).map(([id, initial]) => ({ id, initial })),
    transitions: Object.entries(transitions).map(([id, [inputs, outputs]]) => ({
      id,
      priority: 0,
      inputs: arcs(inputs),
      outputs: arcs(outputs),
    })),
  };
}

/** Small nets, bounded or not. Each place counts in its own unit, so that counts of every width occur. */
export const randomNets = (units: number[] = [1]): fc.Arbitrary<Net> => {
  const arcs = (minLength: number) =>
    fc.uniqueArray(fc.tuple(fc.nat(6), fc.constantFrom(1, 1, 1, 2, 3)), {
      selector: ([place]) => place,
      minLength,
      maxLength: 2,
    });
  return fc
    .tuple(
      fc.array(fc.tuple(fc.nat(4), fc.constantFrom(...units)), { minLength: 7, maxLength: 7 }),
      fc.array(fc.tuple(fc.oneof({ weight: 20, arbitrary: arcs(1) }, { weight: 1, arbitrary: arcs(0) }), arcs(0)), {
        maxLength: 7,
      }),
    )
    .map(([places, transitions]) => {
      const weights = (side: [number, number][]) =>
        Object.fromEntries(side.map(([p, weight]) => [`p${p}`, weight * places[p]![1]]));
      return netOf(
        Object.fromEntries(places.map(([tokens, unit], p) => [`p${p}`, tokens * unit])),
        Object.fromEntries(transitions.map(([inputs, outputs], t) => [`t${t}`, [weights(inputs), weights(outputs)]])),
      );
    });
};
