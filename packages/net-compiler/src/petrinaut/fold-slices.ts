import type { Net } from "@brunchkit/petri-net";
import { localName, merged, type View } from "./view.js";

/** The unit that stands for every slice. No real unit's id can start with "@". */
const SLICES = "@slices";

/**
 * Folds the slices' subnets into one, with a token for each slice. What tells slices apart goes: their write locks,
 * and which of its dependencies a unit has seen so far.
 */
export function foldSlices(view: View, slices: ReadonlySet<string>): View {
  const folded = (unit: string): string => (slices.has(unit) ? SLICES : unit);
  return merged(view, {
    place(place) {
      if (place.unit === undefined) return place.id.startsWith("plan:lock:") ? undefined : place;
      const unit = folded(place.unit);
      const name = localName(place);
      return { id: `${unit}:${name.startsWith("after:") ? "waiting" : name}`, unit };
    },
    transition(transition) {
      if (transition.unit === undefined) return transition;
      const unit = folded(transition.unit);
      const name = localName(transition).replace(/(?<=^sees:)[^:]+/, folded);
      return { ...transition, id: `${unit}/${name}`, unit };
    },
  });
}

/** The slices that a net shows to be such: only a slice goes from `prepare` straight to its code writer. */
export const slicesIn = (net: Net): string[] =>
  net.transitions.flatMap(({ id, unit, outputs }) =>
    unit !== undefined && id === `${unit}/prepare:ready` && outputs.some(({ place }) => place === `${unit}:write-code`)
      ? [unit]
      : [],
  );
