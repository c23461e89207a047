import path from "node:path";
import { GitError, headCommit } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Preflight } from "../preflight/preflight.js";
import { count } from "../report/wording.js";
import type { RecipeProof } from "../run/baseline.js";
import { asRunError } from "../run/conduct.js";
import { createGreenfield } from "../run/greenfield.js";
import { newRunId } from "../run/names.js";
import { needRoom } from "../run/room.js";
import { proveRecipe } from "../survey/prove-recipe.js";
import { type Check, fine, ofError, risky } from "./check.js";

type Parts = Pick<Preflight, "whereabouts" | "settings" | "stack" | "confine" | "origin">;

/** Sets the project up, and runs its tests and gates, as a run does before it calls an agent. */
export function proofChecks(parts: Parts, targets: readonly string[]): Effect.Effect<Check[], never, FileSystem> {
  const { origin, whereabouts } = parts;
  return Effect.gen(function* () {
    yield* needRoom([whereabouts.worktrees, ...(origin ? [origin.repository.commonDir] : [])]);
    if (origin) return yield* proveRecipe({ ...parts, repository: origin.repository }, { base: origin.base, targets });
    const fs = yield* FileSystem;
    const id = newRunId(yield* Clock.currentTimeMillis);
    yield* Effect.addFinalizer(() =>
      Effect.ignore(fs.remove(path.join(whereabouts.home, "repos", id), { recursive: true, force: true })),
    );
    const repository = yield* createGreenfield(parts, id);
    const base =
      (yield* headCommit(repository)) ?? (yield* new GitError({ message: "The new repository has no commit." }));
    return yield* proveRecipe({ ...parts, repository, stack: { ...parts.stack, scaffold: {} } }, { base, targets });
  }).pipe(
    Effect.scoped,
    Effect.match({ onFailure: (error) => ofError("proof", asRunError(error)), onSuccess: ofProof }),
  );
}

const ofProof = ({ passed, warnings }: RecipeProof): Check[] => [
  fine("proof", `${count(passed, "test")} passed in a clean checkout`),
  ...warnings.map((text) => risky("proof", text)),
];
