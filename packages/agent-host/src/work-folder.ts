import path from "node:path";
import type { PlatformError } from "@effect/platform/Error";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";

/** Something that an agent asked for was not done. The message is for the agent. */
export class Refusal extends Data.TaggedError("Refusal")<{ readonly message: string }> {}

type FileEffect<A> = Effect.Effect<A, Refusal | PlatformError, FileSystem>;

const MAX_LINKS = 40;

/** The real path of `name`, which need not exist, provided that it is inside `folder` and outside `.git`. */
export const resolveInside = (folder: string, name: string): FileEffect<string> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    if (name.includes("\0")) return yield* new Refusal({ message: "A path cannot contain a NUL character." });
    const root = yield* fs.realPath(folder);
    const file = yield* followLinks(path.resolve(root, name), MAX_LINKS);
    const problem = pathProblem(path.relative(root, file));
    return problem === undefined ? file : yield* new Refusal({ message: `${name} ${problem}.` });
  });

/** Why an agent may not touch a relative path, judged by its spelling alone. */
export function pathProblem(name: string): string | undefined {
  const segments = path.normalize(name).split(path.sep);
  if (path.isAbsolute(name) || segments[0] === "..") return "is outside the working folder";
  return segments.some(isGitFolder) ? "is inside .git, which an agent may not touch" : undefined;
}

/** Some file systems ignore case, invisible characters or trailing dots, or also answer to a short name. */
const isGitFolder = (segment: string): boolean => /^(\.git|git~1)[. ]*$/i.test(segment.replace(/\p{Cf}/gu, ""));

/** Unlike `realpath`, also follows a link whose target does not exist yet, as a write would. */
const followLinks = (file: string, linksLeft: number): FileEffect<string> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const real = yield* Effect.option(fs.realPath(file));
    if (Option.isSome(real)) return real.value;
    const parent = yield* followLinks(path.dirname(file), linksLeft);
    const entry = path.join(parent, path.basename(file));
    const target = yield* Effect.option(fs.readLink(entry));
    if (Option.isNone(target)) return entry;
    if (linksLeft === 0) return yield* new Refusal({ message: `${path.basename(file)} is a loop of symbolic links.` });
    return yield* followLinks(path.resolve(parent, target.value), linksLeft - 1);
  });

/** The bytes of a regular file. Anything else is refused, since reading a pipe or a device may never end. */
export const readRegularFile = (file: string, name: string, maxMiB: number): FileEffect<Uint8Array> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    if (!(yield* fs.exists(file))) return yield* new Refusal({ message: `${name} does not exist.` });
    const { type, size } = yield* fs.stat(file);
    if (type !== "File") return yield* new Refusal({ message: `${name} is not a regular file.` });
    if (Number(size) > maxMiB * 2 ** 20)
      return yield* new Refusal({ message: `${name} is larger than ${maxMiB} MiB.` });
    return yield* fs.readFile(file);
  });

/** Creates or replaces a file inside `folder`, and the folders above it. An existing file keeps its mode. */
export const writeInside = (folder: string, name: string, content: Uint8Array): FileEffect<string> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem;
    const file = yield* resolveInside(folder, name);
    const old = Option.getOrUndefined(yield* Effect.option(fs.stat(file)));
    if (old && old.type !== "File") return yield* new Refusal({ message: `${name} is not a regular file.` });
    // Package managers hard-link files from a store outside the folder, which a write in place would corrupt.
    if (old && Option.getOrElse(old.nlink, () => 1) > 1) yield* fs.remove(file);
    yield* fs.makeDirectory(path.dirname(file), { recursive: true });
    yield* fs.writeFile(file, content, old && { mode: old.mode });
    return file;
  });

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
