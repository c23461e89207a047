import { GitError } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";

/** Does work on files without yielding, so that no signal's handler runs in the middle of it. */
export const onDisk = <A>(work: () => A): Effect.Effect<A, GitError> =>
  Effect.try({ try: work, catch: (error) => new GitError({ message: (error as Error).message }) });

/** What reading a path gives, or undefined if nothing is there. */
export function ifPresent<A>(read: () => A): A | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}
