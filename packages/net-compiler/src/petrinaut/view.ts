import type { Arc, Net, Place, Transition } from "@brunchkit/petri-net";

/** A net as it is shown, and the shown transition that each real one fires, if any. */
export interface View {
  readonly net: Net;
  readonly shownAs: (transitionId: string) => string | undefined;
}

/** How to make a smaller view. */
export interface Merging {
  /** The place that holds this one's tokens, or nothing to leave it out with all its arcs. */
  readonly place: (place: Place) => Omit<Place, "initial"> | undefined;
  /** The transition under its new id, with arcs still to the old places. */
  readonly transition: (transition: Transition) => Transition;
}

/**
 * Merges places. A merged place holds the sum of its parts, so whatever could fire before can fire after.
 * Transitions that come out alike become one, and those that no longer move anything go.
 */
export function merged({ net, shownAs }: View, merging: Merging): View {
  const places = new Map<string, Place>();
  const placeIds = new Map<string, string>();
  for (const place of net.places) {
    const into = merging.place(place);
    if (!into) continue;
    placeIds.set(place.id, into.id);
    places.set(into.id, { ...into, initial: place.initial + (places.get(into.id)?.initial ?? 0) });
  }
  const redirected = (arcs: readonly Arc[]): Arc[] => {
    const weights = new Map<string, number>();
    for (const arc of arcs) {
      const place = placeIds.get(arc.place);
      if (place !== undefined) weights.set(place, arc.weight + (weights.get(place) ?? 0));
    }
    return [...weights].map(([place, weight]) => ({ place, weight }));
  };

  const transitions = new Map<string, Transition>();
  const transitionIds = new Map<string, string>();
  const namesakes = new Map<string, number>();
  for (const original of net.transitions) {
    const renamed = merging.transition(original);
    const inputs = redirected(renamed.inputs);
    const outputs = redirected(renamed.outputs);
    const takes = keyOf(inputs);
    const gives = keyOf(outputs);
    if (takes === gives) continue;
    const key = `${renamed.id}\0${takes}\0${gives}`;
    let shown = transitions.get(key);
    if (!shown) {
      const count = (namesakes.get(renamed.id) ?? 0) + 1;
      namesakes.set(renamed.id, count);
      shown = { ...renamed, id: count > 1 ? `${renamed.id}:${count}` : renamed.id, inputs, outputs };
      transitions.set(key, shown);
    }
    transitionIds.set(original.id, shown.id);
  }
  return {
    net: { format: 1, places: [...places.values()], transitions: [...transitions.values()] },
    shownAs: (id) => transitionIds.get(shownAs(id) ?? ""),
  };
}

/** The id of a place or a transition without its unit's. */
export const localName = ({ id, unit }: Pick<Place, "id" | "unit">): string =>
  unit === undefined ? id : id.slice(unit.length + 1);

const keyOf = (arcs: readonly Arc[]): string =>
  arcs
    .map(({ place, weight }) => `${weight} ${place}`)
    .sort()
    .join("\n");
