import path from "node:path";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";

/** Whether anything at or under `entry` was written, added or removed after `time`. Links are not followed. */
export const changedSince = (entry: string, time: number): Effect.Effect<boolean, never, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { type, mtime } = yield* fs.stat(entry);
    if (Option.exists(mtime, (written) => written.getTime() > time)) return true;
    if (type !== "Directory") return false;
    const children = (yield* fs.readDirectory(entry)).map((name) => path.join(entry, name));
    return yield* Effect.exists(children, (child) =>
      Effect.matchEffect(fs.readLink(child), {
        onSuccess: () => Effect.succeed(false),
        onFailure: () => changedSince(child, time),
      }),
    );
  }).pipe(Effect.orElseSucceed(() => false));
