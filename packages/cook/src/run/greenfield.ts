import path from "node:path";
import { createRepository, GitError, type Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Preflight } from "../preflight/preflight.js";

/** Makes the repository that a greenfield run starts from: one commit, of the profiles' scaffolds. */
export function createGreenfield(
  { whereabouts, stack, settings }: Pick<Preflight, "whereabouts" | "stack" | "settings">,
  runId: string,
): Effect.Effect<Repository, GitError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const folder = path.join(whereabouts.home, "repos", runId);
    const orGitError = Effect.mapError(({ message }: { readonly message: string }) => new GitError({ message }));
    yield* orGitError(fs.makeDirectory(folder, { recursive: true }));
    for (const [name, text] of Object.entries(stack.scaffold)) {
      const file = path.join(folder, name);
      yield* orGitError(
        Effect.zipRight(fs.makeDirectory(path.dirname(file), { recursive: true }), fs.writeFileString(file, text)),
      );
    }
    const repository = yield* createRepository(whereabouts.program, folder, "Start the project\n");
    for (const name of settings.copy)
      yield* orGitError(fs.copy(path.join(whereabouts.root, name), path.join(folder, name)));
    return repository;
  });
}
