import path from "node:path";
import type { Entry } from "@brunchkit/petri-net/internal";
import { FileSystem, type OpenFlag } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type * as Scope from "effect/Scope";

/** An append-only file of JSON lines. Only one process may hold it open. */
export interface Journal<Event> {
  /** What it held when it was opened. */
  readonly history: readonly Entry<Event>[];
  /** Returns once the events are on disk. */
  readonly append: (events: readonly Event[]) => Effect.Effect<readonly Entry<Event>[], JournalError>;
}

/** A journal cannot be read or written. */
export class JournalError extends Data.TaggedError("JournalError")<{
  readonly file: string;
  readonly message: string;
}> {}

/**
 * On Linux a write to a file opened with Node's flag "as" is durable when it returns, which saves a second trip to the
 * thread pool. On macOS only Node's fsync also flushes the drive's cache.
 */
const WRITES_SYNC = process.platform === "linux";
const APPEND = (WRITES_SYNC ? "as" : "a") as OpenFlag;
const NEWLINE = 0x0a;

/** Opens a journal for appending, creating it if need be. A torn last line is cut off. */
export function openJournal<Event extends { readonly type: string }>(
  file: string,
): Effect.Effect<Journal<Event>, JournalError, FileSystem | Scope.Scope> {
  const unwritable = (error: { message: string }): JournalError =>
    new JournalError({ file, message: `Cannot write the journal ${file}: ${error.message}` });
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const handle = yield* Effect.mapError(fs.open(file, { flag: APPEND }), unwritable);
    const { entries, wholeBytes } = yield* load<Event>(file);
    yield* Effect.mapError(fs.truncate(file, wholeBytes), unwritable);
    // A new file's name is durable only once its folder is.
    yield* Effect.mapError(
      Effect.scoped(Effect.flatMap(fs.open(path.dirname(file)), (folder) => folder.sync)),
      unwritable,
    );
    const turn = yield* Effect.makeSemaphore(1);
    let seq = entries.length;
    let broken: JournalError | undefined;
    const inTurn = turn.withPermits(1);

    function write(events: readonly Event[], at: number): Effect.Effect<Entry<Event>[], JournalError> {
      // A failed write may have left half a line, which is harmless only while it stays last.
      if (broken) return Effect.fail(broken);
      const stamped = events.map((event) => ({ seq: (seq += 1), at, ...event }));
      const written = handle.writeAll(Buffer.from(stamped.map((entry) => `${JSON.stringify(entry)}\n`).join("")));
      return Effect.matchEffect(WRITES_SYNC ? written : Effect.zipRight(written, handle.sync), {
        onFailure: (error) => Effect.fail((broken = unwritable(error))),
        onSuccess: () => Effect.succeed(stamped),
      });
    }

    const append = (events: readonly Event[]): Effect.Effect<Entry<Event>[], JournalError> =>
      inTurn(Effect.uninterruptible(Effect.flatMap(Clock.currentTimeMillis, (at) => write(events, at))));
    return { history: entries, append };
  });
}

function load<Event>(
  file: string,
): Effect.Effect<{ entries: Entry<Event>[]; wholeBytes: number }, JournalError, FileSystem> {
  return Effect.gen(function* () {
    const content = yield* Effect.mapError(
      (yield* FileSystem).readFile(file),
      (error) => new JournalError({ file, message: `Cannot read the journal ${file}: ${error.message}` }),
    );
    const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
    const entries: Entry<Event>[] = [];
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; start = end + 1, end = bytes.indexOf(NEWLINE, start)) {
      const line = entries.length + 1;
      const text = bytes.toString("utf8", start, end).trim();
      const entry = Either.getOrNull(Either.try(() => JSON.parse(text) as { seq?: unknown; type?: unknown } | null));
      if (entry?.seq !== line || typeof entry.type !== "string") {
        return yield* new JournalError({ file, message: `The journal ${file} is damaged at line ${line}.` });
      }
      entries.push(entry as Entry<Event>);
    }
    return { entries, wholeBytes: start };
  });
}
