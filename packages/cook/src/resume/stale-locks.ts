import path from "node:path";
import type { Repository } from "@brunchkit/git-workspace";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";

/** Git waits one second for the lock of the packed refs, so the two locks of one command are at most about this far apart. */
const SAME_COMMAND_MS = 2000;

/** Git that is killed leaves the lock of the ref that it was moving. Only a run's holder moves these. */
export function removeLocks({ commonDir }: Repository, runId: string): Effect.Effect<void, never, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const locksIn = (folder: string, prefix: string): Effect.Effect<string[]> =>
      Effect.map(
        Effect.orElseSucceed(fs.readDirectory(path.join(commonDir, folder), { recursive: true }), () => []),
        (names) =>
          names.filter((name) => name.startsWith(prefix) && name.endsWith(".lock")).map((name) => `${folder}/${name}`),
      );
    const timeOf = (file: string): Effect.Effect<number> =>
      Effect.match(fs.stat(path.join(commonDir, file)), {
        onSuccess: ({ mtime }) => Option.getOrUndefined(mtime)?.getTime() ?? NaN,
        onFailure: () => NaN,
      });
    const partial = yield* locksIn("refs/heads/cook-partial", runId);
    // Deleting a partial branch also locks the packed refs. That lock is shared, so it goes only if it came with ours.
    const packedAt = yield* timeOf("packed-refs.lock");
    const wasDeleting = (yield* Effect.forEach(partial, timeOf)).some(
      (at) => packedAt >= at && packedAt - at < SAME_COMMAND_MS,
    );
    const locks = [
      ...(wasDeleting ? ["packed-refs.new", "packed-refs.lock"] : []),
      ...partial,
      ...(yield* locksIn("refs/heads/cook", runId)),
      ...(yield* locksIn(`refs/brunch/${runId}`, "")),
    ];
    // One that cannot be removed is git's to complain of.
    for (const lock of locks) yield* Effect.ignore(fs.remove(path.join(commonDir, lock), { force: true }));
  });
}
