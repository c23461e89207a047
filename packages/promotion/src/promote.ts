import { findGit, findRepository, GitError } from "@brunchkit/git-workspace";
import { readRef } from "@brunchkit/git-workspace/internal";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import { deliver, type Delivered, type Delivery } from "./deliver.js";

/** What `promote` needs. `base` and `tip` may be any revisions. */
export interface PromoteOptions extends Delivery {
  /** Any folder of the repository. */
  readonly dir: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly signal?: AbortSignal;
}

/** Puts the commits from `base` to `tip` on a new branch, under the user's name. Rejects with a `GitError`. */
export async function promote({ dir, env = process.env, signal, ...delivery }: PromoteOptions): Promise<Delivered> {
  signal?.throwIfAborted();
  const program = Effect.gen(function* () {
    const repository = yield* findRepository(yield* findGit(env), dir);
    if (!repository) return yield* new GitError({ message: `${dir} is not in a git repository.` });
    const resolve = (revision: string): Effect.Effect<string, GitError> =>
      Effect.flatMap(readRef(repository, revision), (commit) =>
        commit
          ? Effect.succeed(commit)
          : new GitError({ message: `"${revision}" is not a commit in ${repository.root}.` }),
      );
    return yield* deliver(repository, {
      ...delivery,
      base: yield* resolve(delivery.base),
      tip: yield* resolve(delivery.tip),
    });
  });
  const exit = await Effect.runPromiseExit(program, { signal });
  if (Exit.isSuccess(exit)) return exit.value;
  signal?.throwIfAborted();
  throw Cause.squash(exit.cause);
}
