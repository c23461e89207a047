import { PassThrough } from "node:stream";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Command, SpawnError } from "./command.js";
import { atMost, DRAIN, GRACE, startGroup } from "./process/process-group.js";
import type { RunningCommand } from "./run-command.js";

/** A running command that can be talked to, a line at a time. */
export interface OpenCommand extends RunningCommand {
  /** Writes a line to its stdin. A command that has stopped reading misses it. */
  readonly send: (line: string) => void;
  /** Its stdout, for one reader, whom the command waits for. Ends when the command or the scope does. */
  readonly lines: AsyncIterable<string>;
}

/**
 * Starts a command and keeps its stdin open. Closing the scope closes stdin, gives the command a moment to exit, and
 * then ends its whole group. A line is cut at `maxLineBytes`, 32 MiB by default.
 */
export function openCommand(
  command: Omit<Command, "stdin"> & { readonly maxLineBytes?: number },
): Effect.Effect<OpenCommand, SpawnError, Scope.Scope> {
  return Effect.gen(function* () {
    const { child, exited, output } = yield* startGroup(command, "open");
    const exit = Deferred.await(exited);
    // Node throws away what an exited child printed unless something is already reading it.
    const unread = new PassThrough();
    child.stdout?.pipe(unread);
    const stopReading = Effect.sync(() => {
      child.stdout?.unpipe(unread).resume();
      unread.end();
    });
    // A child of the command may hold stdout open after it. A slow reader is still given all that is waiting.
    const idle = Effect.repeat(Effect.sleep(DRAIN), { while: () => unread.writableNeedDrain });
    yield* Effect.forkScoped(Effect.interruptible(Effect.all([exit, idle, stopReading])));
    yield* Effect.addFinalizer(() =>
      Effect.all([stopReading, Effect.sync(() => child.stdin?.end()), atMost(exit, GRACE)]),
    );
    return {
      exit,
      output,
      send: (line: string): void => {
        if (child.stdin?.writable) child.stdin.write(`${line}\n`);
      },
      lines: linesOf(unread, command.maxLineBytes ?? 32 * 2 ** 20),
    };
  }).pipe(Effect.uninterruptible);
}

const LINE_FEED = 0x0a;

/** The lines of a stream, without their endings. Of a longer line, the first `maxBytes` are kept. */
async function* linesOf(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string, void> {
  let pieces: Buffer[] = [];
  let room = maxBytes;
  const keep = (piece: Buffer): void => {
    if (room > 0) pieces.push(piece.subarray(0, room));
    room -= piece.length;
  };
  const take = (): string => {
    const line = Buffer.concat(pieces).toString("utf8");
    pieces = [];
    room = maxBytes;
    return line.endsWith("\r") ? line.slice(0, -1) : line;
  };
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      keep(chunk.subarray(start, end));
      start = end + 1;
      yield take();
    }
    keep(chunk.subarray(start));
  }
  if (room < maxBytes) yield take();
}
