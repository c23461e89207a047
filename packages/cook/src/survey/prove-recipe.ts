import type { GitError } from "@brunchkit/git-workspace";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { CookError } from "../cook-error.js";
import { proveCommit, type RecipeProof } from "../run/baseline.js";
import { startingCommit } from "../run/starting-commit.js";
import { borrowVerifier, type VerifierParts } from "../run/worktrees.js";

/** Proves some settings on a commit as a run does before it spends, in worktrees that are gone afterwards. */
export function proveRecipe(
  parts: VerifierParts,
  { base, targets }: { readonly base: string; readonly targets: readonly string[] },
): Effect.Effect<RecipeProof, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    const warnings = new Set<string>();
    const commit = yield* startingCommit(parts, base);
    const verifier = yield* borrowVerifier(parts, (text) => Effect.sync(() => void warnings.add(text)));
    const proof = yield* proveCommit(verifier, commit, targets);
    return { ...proof, warnings: [...proof.warnings, ...warnings] };
  }).pipe(Effect.scoped);
}
