import { findGit, findRepository, type GitError, type Repository } from "@brunchkit/git-workspace";
import type { Environment } from "@brunchkit/sandbox/internal";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { badEnvironment, badInput, type ForgeError } from "./forge-error.js";

/** Which repository's forge to ask. */
export interface ForgeOptions {
  /** Any folder of the repository. The working folder by default. */
  readonly dir?: string | undefined;
  /** `process.env` by default. */
  readonly env?: Environment | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** The edge between Effect and callers: it rejects with a `ForgeError`, or with the signal's reason. */
export async function inRepository<A>(
  { dir = process.cwd(), env = process.env, signal }: ForgeOptions,
  work: (repository: Repository) => Effect.Effect<A, ForgeError | GitError>,
): Promise<A> {
  signal?.throwIfAborted();
  const program = Effect.gen(function* () {
    const repository = yield* findRepository(yield* findGit(env), dir);
    if (repository) return yield* work(repository);
    return yield* badInput("not-a-repository", `${dir} is not in a git repository.`, "Run it in your project's clone.");
  }).pipe(
    Effect.catchTag("GitError", ({ message }) => badEnvironment("git-failed", message, "See that git works here.")),
  );
  const exit = await Effect.runPromiseExit(program, { signal });
  if (Exit.isSuccess(exit)) return exit.value;
  signal?.throwIfAborted();
  throw Cause.originalError(Cause.squash(exit.cause));
}
