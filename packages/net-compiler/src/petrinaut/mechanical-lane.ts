import type { Arc, Place, Transition } from "@brunchkit/petri-net";
import { RETURNS } from "../budgets.js";
import { STEPS } from "../steps.js";
import { localName, merged, type View } from "./view.js";

const MECHANICAL_ROUTES = Object.values(STEPS).flatMap(({ lane, routes }) =>
  lane === "mechanical" ? Object.values<string>(routes) : [],
);

/** A way back that only semantic steps take belongs to their lane, and so does its budget. */
const SEMANTIC_RETURNS = Object.entries(RETURNS).filter(([name]) => !MECHANICAL_ROUTES.includes(name));

const isSemantic = (transition: Transition): boolean =>
  transition.lane === "semantic" || SEMANTIC_RETURNS.some(([name]) => localName(transition).split(":")[0] === name);

const isSemanticBudget = (place: Place): boolean =>
  SEMANTIC_RETURNS.some(([, { budget }]) => [`${budget}-left`, `${budget}-spent`].includes(localName(place)));

/**
 * Leaves out the semantic lane. A unit's token rests in the one place `judging` for as long as it is there, and has
 * one way out for each place that it can come back to. The pool counts only the agents of the mechanical lane.
 */
export function mechanicalLane(view: View): View {
  const places = new Map(view.net.places.map((place) => [place.id, place]));
  const isShared = ({ place }: Arc): boolean => places.get(place)?.unit === undefined;
  const taken = view.net.transitions.filter(isSemantic).flatMap(({ inputs }) => inputs);
  const hidden = new Set(taken.filter((arc) => !isShared(arc)).map(({ place }) => place));
  const borrowed = new Set(taken.filter(isShared).map(({ place }) => place));
  const isShown = ({ place }: Arc): boolean => !borrowed.has(place);

  return merged(view, {
    place(place) {
      if (isSemanticBudget(place)) return undefined;
      return hidden.has(place.id) ? { ...place, id: `${place.unit}:judging` } : place;
    },
    transition(transition) {
      if (!isSemantic(transition)) return transition;
      const { unit, priority, inputs, outputs } = transition;
      const to = places.get(outputs.find((arc) => !isShared(arc))?.place ?? "");
      const id = `${unit}/judged:${to ? localName(to) : ""}`;
      return { id, unit, priority, inputs: inputs.filter(isShown), outputs: outputs.filter(isShown) };
    },
  });
}
