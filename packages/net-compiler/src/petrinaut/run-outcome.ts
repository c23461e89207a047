import type { Arc, Transition } from "@brunchkit/petri-net";
import type { View } from "./view.js";

/** The place and the transition that show each way for a run to end. */
export const OUTCOMES = {
  completed: { place: "run:completed", transition: "run/completed" },
  halted: { place: "run:halted", transition: "run/halted" },
} as const;

const UNDER_WAY = "run:under-way";

/**
 * Adds the places that show how the run ended, since Petrinaut ignores what `terminal` says. They have a token of
 * their own, as a run can be stopped in any marking.
 */
export function withRunOutcome({ net, shownAs }: View): View {
  // The final check is the unit `run`, whose own halt would otherwise be counted with the whole run's.
  const clashes = ({ place }: Arc): boolean => place === OUTCOMES.halted.place;
  const aside = (id: string): string => (id === OUTCOMES.halted.place ? "run:check-halted" : id);
  const endings = Object.values(OUTCOMES);
  return {
    shownAs,
    net: {
      format: 1,
      places: [
        { id: UNDER_WAY, initial: 1 },
        ...endings.map(({ place }) => ({ id: place, initial: 0 })),
        ...net.places.map((place) => ({ ...place, id: aside(place.id) })),
      ],
      transitions: [
        ...endings.map(({ place, transition }): Transition => ({
          id: transition,
          inputs: [{ place: UNDER_WAY, weight: 1 }],
          outputs: [{ place, weight: 1 }],
          priority: 0,
        })),
        ...net.transitions.map((each) =>
          each.outputs.some(clashes)
            ? { ...each, outputs: each.outputs.map((arc) => ({ ...arc, place: aside(arc.place) })) }
            : each,
        ),
      ],
    },
  };
}
