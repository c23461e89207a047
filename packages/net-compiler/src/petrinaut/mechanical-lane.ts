import type { Arc } from "@brunchkit/petri-net";
import { localName, merged, type View } from "./view.js";

/**
 * Leaves out the semantic lane. A unit's token rests in the one place `judging` for as long as it is there, and has
 * one way out for each place that it can come back to. The pool counts only the agents of the mechanical lane.
 */
export function mechanicalLane(view: View): View {
  const places = new Map(view.net.places.map((place) => [place.id, place]));
  const isShared = ({ place }: Arc): boolean => places.get(place)?.unit === undefined;
  const semantic = view.net.transitions.filter(({ lane }) => lane === "semantic");
  const taken = semantic.flatMap(({ inputs }) => inputs);
  const hidden = new Set(taken.filter((arc) => !isShared(arc)).map(({ place }) => place));
  const borrowed = new Set(taken.filter(isShared).map(({ place }) => place));
  const isShown = ({ place }: Arc): boolean => !borrowed.has(place);
  return merged(view, {
    place: (place) => (hidden.has(place.id) ? { ...place, id: `${place.unit}:judging` } : place),
    transition(transition) {
      const { lane, unit, priority, inputs, outputs } = transition;
      if (lane !== "semantic") return transition;
      const to = places.get(outputs.find((arc) => !isShared(arc))?.place ?? "");
      const id = `${unit}/judged:${to ? localName(to) : ""}`;
      return { id, unit, priority, inputs: inputs.filter(isShown), outputs: outputs.filter(isShown) };
    },
  });
}
