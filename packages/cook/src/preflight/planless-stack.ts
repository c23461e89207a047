import * as Either from "effect/Either";
import type { FileFinding } from "../cook-error.js";
import { chooseProjects, discoverProjects, type ProjectClues } from "./projects.js";
import { type Stack, stackOf } from "./stack.js";

/** The stack where there is no plan to go by: every project that one could be written for. */
export function planlessStack(
  clues: Pick<ProjectClues, "settings" | "base" | "here">,
): Either.Either<Stack, readonly FileFinding[]> {
  return Either.gen(function* () {
    const { listed, detected } = yield* discoverProjects(clues);
    const found = [...listed, ...detected];
    // With none found, this says why.
    const projects = found.length > 0 ? found : yield* chooseProjects({ ...clues, profile: undefined, targets: [] });
    return stackOf(projects, clues);
  }).pipe(Either.mapLeft((finding) => [finding]));
}
