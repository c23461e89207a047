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

export const IDS = [
  'a"]; b -> c [label="',
  "back\\",
  "\\N \\G",
  "&amp; <b>x</b> ]]>",
  "*/ int x; /*",
  "??/",
  "end",
  "%%{init: {}}%%",
  "`**x**` #35;",
  "direction LR",
  "日本語 🥞",
];
const UNPRINTABLE = ["", " a\r\n#include <b>\t", "\0\u001b\ud800\uffff\u2028", "é".repeat(20_000)];
/** A ring in which each id is both a place's and a transition's. */
export const ringOf = (ids: string[]) =>
  netOf(
    Object.fromEntries(ids.map((id, index) => [id, index === 0 ? 2 : 0])),
    Object.fromEntries(ids.map((id, index) => [id, [{ [id]: 2 }, { [ids[(index + 1) % ids.length]!]: 2 }]])),
  );
export const AWKWARD = ringOf([...IDS, ...UNPRINTABLE]);
