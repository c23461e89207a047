import type { PlaceLabel } from "@brunchkit/petri-net";
import type { Blueprint } from "./blueprint.js";
import type { Claim } from "./resources.js";

export const END_LABEL: PlaceLabel = { role: "end" };

/** The label of a place where a unit waits with this many units still to read. It ranks below every step. */
export const waitingLabel = (unread: number): PlaceLabel => ({ role: "control", rank: -1 - unread });

/** The certificate's labels for a blueprint's places, in a unit with this claim. */
export function labelsOf({ places }: Blueprint, claim: Claim): PlaceLabel[] {
  return places.map((place): PlaceLabel => {
    if (place.role === "end") return END_LABEL;
    if (place.role !== "control") return { role: place.role, budget: place.budget };
    const holding = place.holdsPool ? claim.working : claim.started;
    return holding === undefined
      ? { role: "control", rank: place.rank }
      : { role: "control", rank: place.rank, holding };
  });
}
