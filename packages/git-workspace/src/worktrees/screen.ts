import { createReadStream } from "node:fs";
import { lstat, readFile, readlink, realpath } from "node:fs/promises";
import path from "node:path";
import { redact, type Secret } from "@brunchkit/sandbox/internal/secrets";
import * as Effect from "effect/Effect";
import { GitError } from "../git.js";
import type { Worktree } from "./worktree.js";

/** The most that a snapshot adds to one file, unless that file is named. */
export const MAX_NEW_BYTES = 10 << 20;

/** What a snapshot may hold. */
export interface Screen {
  readonly secrets: readonly Secret[];
  /** Paths that may be of any size. */
  readonly large: readonly string[];
}

/** A file that a snapshot has as it was before, since its change must not be stored. */
export interface Withheld {
  readonly path: string;
  /** Continues a sentence that begins with the path. */
  readonly reason: string;
  /** Its text without the secrets, where it is text and of an ordinary size. */
  readonly masked?: string | undefined;
}

/** A file that is new or changed. */
export interface Candidate {
  readonly file: string;
  /** The blob that it replaces. */
  readonly before: string | undefined;
  /** The blobs of the files that were deleted beside it. It may be one of those, moved. */
  readonly deleted: readonly string[];
}

/** Judges a file before git has seen it. It is never read whole to do so. */
export function screenFile(
  worktree: Worktree,
  { file, before, deleted }: Candidate,
  { secrets, large }: Screen,
): Effect.Effect<Withheld | undefined, GitError> {
  return Effect.gen(function* () {
    const location = path.join(worktree.path, file);
    const attempt = <A>(read: () => Promise<A>): Effect.Effect<A | undefined, GitError> =>
      Effect.tryPromise({
        // Git records that a file is gone, and says itself that one cannot be read.
        try: () =>
          read().catch((error: NodeJS.ErrnoException) => (ABSENT.has(error.code) ? undefined : Promise.reject(error))),
        catch: (error) => new GitError({ message: `Cannot read ${file}: ${(error as Error).message}` }),
      });
    const stats = yield* attempt(() => lstat(location));
    if (!stats) return undefined;
    const names = `${before === undefined ? file : ""}\n${stats.isSymbolicLink() ? yield* attempt(() => readlink(location)) : ""}`;
    const named = secrets.find(({ value }) => names.includes(value));
    if (named) return { path: file, reason: holds(named) };
    // Behind a link is something that is not the worktree's, and that git will not store.
    if (!stats.isFile() || (yield* attempt(() => realpath(location))) !== location) return undefined;

    const isLarge = stats.size > MAX_NEW_BYTES;
    if (isLarge && !large.includes(file)) {
      const added = stats.size - (yield* largestOf(worktree, before === undefined ? deleted : [before]));
      if (added > MAX_NEW_BYTES) return { path: file, reason: tooLarge(added) };
    }
    const found = secrets.length === 0 ? undefined : yield* attempt(() => firstSecretIn(location, secrets));
    if (!found) return undefined;
    const text = isLarge ? undefined : yield* attempt(() => readFile(location, "utf8"));
    const values = secrets.map(({ value }) => value);
    return {
      path: file,
      reason: holds(found),
      masked: text?.includes("\0") === false ? redact(text, values) : undefined,
    };
  });
}

/** The size of the largest of the files that some blobs are, or point to in LFS. */
function largestOf({ git }: Worktree, blobs: readonly string[]): Effect.Effect<number, GitError> {
  return Effect.gen(function* () {
    if (blobs.length === 0) return 0;
    const ask = (option: string, objects: readonly string[]): Effect.Effect<string, GitError> =>
      Effect.map(git(["cat-file", option], { stdin: `${objects.join("\n")}\n` }), ({ stdout }) => stdout);
    const sizes = (yield* ask("--batch-check=%(objectsize)", blobs)).trimEnd().split("\n").map(Number);
    const small = blobs.filter((_, index) => (sizes[index] ?? 0) < MAX_POINTER_BYTES);
    const pointers = small.length === 0 ? [] : [...(yield* ask("--batch", small)).matchAll(LFS_POINTER)];
    return [...sizes, ...pointers.map(([, size]) => Number(size))].reduce((most, size) => Math.max(most, size));
  });
}

const MAX_POINTER_BYTES = 1024;
const LFS_POINTER = /^oid sha256:[0-9a-f]{64}\nsize (\d+)$/gm;

const ABSENT = new Set<string | undefined>(["ENOENT", "ENOTDIR", "ELOOP", "EACCES"]);

const holds = ({ name }: Secret): string => `holds a secret, the value of ${name}`;

const tooLarge = (bytes: number): string =>
  `adds ${Math.ceil(bytes / 2 ** 20)} MiB, and the limit is ${MAX_NEW_BYTES >> 20} MiB for a file that the plan does not name`;

async function firstSecretIn(file: string, secrets: readonly Secret[]): Promise<Secret | undefined> {
  const overlap = Math.max(...secrets.map(({ value }) => Buffer.byteLength(value)));
  let tail = Buffer.alloc(0);
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    const window = Buffer.concat([tail, chunk]);
    const found = secrets.find(({ value }) => window.includes(value));
    if (found) return found;
    tail = window.subarray(-overlap);
  }
  return undefined;
}
