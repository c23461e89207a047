import path from "node:path";
import { type Entry, JournalError, openJournal } from "@brunchkit/interpreter";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { CookOptions } from "../cook-options.js";
import { progressOf } from "../report/progress.js";
import { type RunSummary, summarize } from "../report/run-summary.js";
import type { RunEvent, RunStarted } from "./run-event.js";
import { apply, initialState, type RunState } from "./run-state.js";

/** The one writer of a run's folder. */
export interface Recorder {
  readonly folder: string;
  readonly state: RunState;
  readonly summary: () => RunSummary;
  /** Makes events durable, then folds them in and tells the observer. */
  readonly record: (events: readonly RunEvent[]) => Effect.Effect<void, JournalError>;
  /** Records for a caller that cannot fail. If the write does, `broken` says so. */
  readonly note: (event: RunEvent) => Effect.Effect<void>;
  /** Records a warning, unless it has been given already. */
  readonly warn: (message: string) => Effect.Effect<void>;
  /** Appends to a file in the run's folder. If the write fails, `broken` says so. */
  readonly log: (file: string, text: string) => Effect.Effect<void>;
  /** Fails once anything could not be written, since a run that cannot be recorded must not go on spending. */
  readonly broken: Effect.Effect<never, JournalError>;
}

/** Creates a run's folder and journal. */
export function openRecorder(
  folder: string,
  started: RunStarted,
  onProgress: CookOptions["onProgress"],
): Effect.Effect<Recorder, JournalError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const append = (name: string, text: string): Effect.Effect<void, JournalError> => {
      const file = path.join(folder, name);
      return Effect.mapError(
        Effect.zipRight(
          fs.makeDirectory(path.dirname(file), { recursive: true }),
          fs.writeFileString(file, text, { flag: "a" }),
        ),
        ({ message }) => new JournalError({ file, message: `Cannot write ${file}: ${message}` }),
      );
    };
    yield* append(".gitignore", "*\n");
    yield* append("reports.jsonl", "");
    const journal = yield* openJournal<RunEvent>(path.join(folder, "journal.jsonl"));
    const state = initialState((yield* journal.append([started]))[0] as Entry<RunStarted>);
    const summary = (): RunSummary => summarize(state, { folder, alive: true });
    const failed = yield* Deferred.make<never, JournalError>();
    const orBroken = Effect.catchAll((error: JournalError) => Effect.asVoid(Deferred.fail(failed, error)));

    const record: Recorder["record"] = (events) =>
      Effect.map(journal.append(events), (entries) => {
        const news = entries.flatMap((entry) => (apply(state, entry), progressOf(state, entry)));
        onProgress?.(news, summary);
      }).pipe(Effect.uninterruptible);
    const note: Recorder["note"] = (event) => orBroken(record([event]));
    const given = new Set<string>();
    const logging = yield* Effect.makeSemaphore(1);
    return {
      folder,
      state,
      summary,
      record,
      note,
      warn: (message) =>
        Effect.suspend(() => (given.size < given.add(message).size ? note({ type: "warning", message }) : Effect.void)),
      log: (file, text) => orBroken(logging.withPermits(1)(append(file, text))),
      broken: Deferred.await(failed),
    };
  });
}
