import { commitsBetween, type GitError, type Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import type { RunStarted } from "./run-event.js";

/** A landed commit, and the copy of it that was delivered under the user's name. */
export interface Copy {
  readonly original: string;
  readonly copy: string;
}

/** The commits at the start of a history, after the run's base, that are copies of what has landed. */
export function deliveredCopies(
  repository: Repository,
  { base }: RunStarted,
  { commit, tip }: { commit: string; tip: string },
): Effect.Effect<Copy[], GitError> {
  return Effect.gen(function* () {
    const [landed, theirs] = [
      yield* commitsBetween(repository, base, tip),
      yield* commitsBetween(repository, base, commit),
    ];
    const differs = theirs.findIndex(
      ({ tree, message }, index) => tree !== landed[index]?.tree || message !== landed[index].message,
    );
    return theirs
      .slice(0, differs < 0 ? undefined : differs)
      .map(({ id }, index) => ({ copy: id, original: landed[index]?.id ?? id }));
  });
}
