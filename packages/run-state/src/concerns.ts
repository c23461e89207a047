import type { RunState } from "./run-state.js";
import type { Concern } from "./step-result.js";

/**
 * The concerns and nits that no later review has found settled, in the order of the units. Work that has not landed
 * settles only its own.
 */
export function openConcerns({ units }: Pick<RunState, "units">): Concern[] {
  const all = [...units.values()];
  const settled = new Set(
    all.flatMap(({ id, status, evidence }) =>
      (evidence.settled ?? []).filter(({ unit }) => status === "done" || unit === id).map(keyOf),
    ),
  );
  return all
    .flatMap(({ id, evidence }) => (evidence.review ?? []).map((finding) => ({ ...finding, unit: id })))
    .filter((concern) => concern.severity !== "blocker" && !settled.has(keyOf(concern)));
}

const keyOf = ({ unit, title }: Pick<Concern, "unit" | "title">): string => `${unit}\0${title}`;
