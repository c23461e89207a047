import type { RunState } from "./run-state.js";
import type { Concern } from "./step-result.js";

type Raised = Pick<Concern, "unit" | "title">;

/** The concerns and nits that no later review has found settled, in the order of the units. */
export function openConcerns(state: Pick<RunState, "units">): Concern[] {
  const isSettled = settledIn(state);
  return [...state.units.values()]
    .flatMap(({ id, evidence }) => (evidence.review ?? []).map((finding) => ({ ...finding, unit: id })))
    .filter((concern) => concern.severity !== "blocker" && !isSettled(concern));
}

/** Tells whether a review has found that a concern, or a writer's note, holds no longer. Work that has not landed settles only its own. */
export function settledIn({ units }: Pick<RunState, "units">): (raised: Raised) => boolean {
  const settled = new Set(
    [...units.values()].flatMap(({ id, status, evidence }) =>
      (evidence.settled ?? []).filter(({ unit }) => status === "done" || unit === id).map(keyOf),
    ),
  );
  return (raised) => settled.has(keyOf(raised));
}

const keyOf = ({ unit, title }: Raised): string => `${unit}\0${title}`;
