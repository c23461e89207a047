import type { Arc, Certificate, Net, Transition } from "@brunchkit/petri-net";
import type { PlaceLabel } from "@brunchkit/petri-net/internal";

export interface Specimen {
  readonly net: Net;
  readonly certificate: Certificate;
}

/** Gives a whole number below its argument. */
export type Dice = (sides: number) => number;

export function seededDice(seed: number): Dice {
  let state = seed;
  return (sides) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * sides);
  };
}

type Mutation = (specimen: Specimen, roll: Dice) => Specimen;

const pick = <Item>(items: readonly Item[], roll: Dice) => items[roll(items.length)]!;
const change = <Item>(items: readonly Item[], roll: Dice, to: (item: Item) => Item[]): Item[] => {
  const at = roll(items.length);
  return items.length === 0 ? [] : items.toSpliced(at, 1, ...to(items[at]!));
};
const transition =
  (to: (each: Transition, net: Net, roll: Dice) => Transition[]): Mutation =>
  ({ net, certificate }, roll) => ({
    certificate,
    net: { ...net, transitions: change(net.transitions, roll, (each) => to(each, net, roll)) },
  });
const side = (to: (arcs: readonly Arc[], other: Arc, roll: Dice) => Arc[]): Mutation =>
  transition((each, net, roll) => {
    const which = pick(["inputs", "outputs"] as const, roll);
    return [{ ...each, [which]: to(each[which], nearbyArc(each, net, roll), roll) }];
  });
const label =
  (to: (each: PlaceLabel, certificate: Certificate, roll: Dice) => PlaceLabel): Mutation =>
  ({ net, certificate }, roll) => ({
    net,
    certificate: { ...certificate, labels: change(certificate.labels, roll, (each) => [to(each, certificate, roll)]) },
  });

/** Mostly to a resource or a place of the same unit, since those make the mutants that are hard to tell. */
function nearbyArc({ unit }: Transition, { places }: Net, roll: Dice): Arc {
  const owner = pick([unit, unit, undefined, pick(places, roll).unit], roll);
  const owned = places.filter((place) => place.unit === owner);
  return { place: pick(owned.length > 0 ? owned : places, roll).id, weight: 1 };
}

export const NET_MUTATIONS: readonly Mutation[] = [
  side((arcs, _, roll) => change(arcs, roll, () => [])),
  side((arcs, other) => [...arcs, other]),
  side((arcs, other, roll) => change(arcs, roll, () => [other])),
  side((arcs, other, roll) => change(arcs, roll, () => [other])),
  side((arcs, _, roll) => change(arcs, roll, (arc) => [{ ...arc, weight: arc.weight + 1 }])),
  transition(() => []),
  transition((each) => [{ ...each, inputs: each.outputs, outputs: each.inputs }]),
  transition((each, net, roll) => {
    const read = nearbyArc(each, net, roll);
    return [{ ...each, inputs: [...each.inputs, read], outputs: [...each.outputs, read] }];
  }),
  transition((each, net, roll) => [
    each,
    { ...each, id: `${each.id}'`, outputs: each.outputs.toSpliced(0, 1, nearbyArc(each, net, roll)) },
  ]),
  transition((each, net, roll) => [{ ...each, complete: pick(net.transitions, roll).complete }]),
  transition((each, net, roll) => [{ ...each, dispatch: pick(net.transitions, roll).dispatch }]),
  ({ net, certificate }, roll) => ({
    certificate,
    net: {
      ...net,
      places: change(net.places, roll, (place) => [{ ...place, initial: place.initial > 0 ? place.initial - 1 : 1 }]),
    },
  }),
];

export const LABEL_MUTATIONS: readonly Mutation[] = [
  label((_, { labels }, roll) => pick(labels, roll)),
  label((each, _, roll) => (each.role === "control" ? { ...each, rank: roll(40) - 5 } : each)),
  label((each, { holdings }, roll) =>
    each.role === "control" ? { ...each, holding: roll(3) ? roll(holdings.length) : undefined } : each,
  ),
  label(() => ({ role: "end" })),
  ({ net, certificate }) => ({ net, certificate: { ...certificate, units: certificate.units.toReversed() } }),
  ({ net, certificate }, roll) => ({
    net,
    certificate: {
      ...certificate,
      holdings: change(certificate.holdings, roll, (each) => [{ ...each, resource: roll(3) }]),
    },
  }),
];

/** A certificate that covers for a change: the places that the changed transitions touch get labels that flatter them. */
export function coverUp(original: Net, { net, certificate }: Specimen, roll: Dice): Specimen {
  const changed = [
    ...net.transitions.filter((each) => !original.transitions.includes(each)),
    ...original.transitions.filter((each) => !net.transitions.includes(each)),
  ];
  const touched = changed.flatMap(({ inputs, outputs }) => [...inputs, ...outputs].map(({ place }) => place));
  const labels = certificate.labels.map((each, at): PlaceLabel => {
    if (each.role !== "control" || !touched.includes(net.places[at]!.id)) return each;
    return pick<PlaceLabel>(
      [each, { role: "end" }, { ...each, rank: roll(40) - 5 }, { role: "control", rank: each.rank }],
      roll,
    );
  });
  return { net, certificate: { ...certificate, labels } };
}
