import * as Data from "effect/Data";
import * as Effect from "effect/Effect";

/** Why a checkout cannot be moved as it stands. */
export class Obstacle extends Data.TaggedError("Obstacle")<{ readonly message: string }> {}

const MAX_NAMED = 20;

/** Fails if there are any paths, at which the user has something that is not committed. */
export function inTheWay(paths: readonly string[]): Effect.Effect<void, Obstacle> {
  if (paths.length === 0) return Effect.void;
  const more = paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : "";
  const named = `${paths.slice(0, MAX_NAMED).join(", ")}${more}`;
  return new Obstacle({ message: `What you have not committed would be overwritten: ${named}.` });
}
