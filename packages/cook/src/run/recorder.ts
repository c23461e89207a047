import path from "node:path";
import { redactSecrets } from "@brunchkit/agent-host/prompt";
import { type Entry, JournalError, openJournal } from "@brunchkit/interpreter";
import type { Environment } from "@brunchkit/sandbox";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { CookOptions } from "../cook-options.js";
import { progressOf } from "../report/progress.js";
import { type RunSummary, summarize } from "../report/run-summary.js";
import type { RunEvent, RunStarted } from "./run-event.js";
import { apply, initialState, type RunState } from "./run-state.js";
import { withoutSecrets } from "./without-secrets.js";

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
  /** Appends to a file in the run's folder, with keys removed. If the write fails, `broken` says so. */
  readonly log: (file: string, text: string) => Effect.Effect<void>;
  /** Replaces such a file, whole or not at all, with its text as it is. */
  readonly put: (file: string, chunks: Iterable<string>) => Effect.Effect<void, JournalError>;
  /** Fails once anything could not be written, since a run that cannot be recorded must not go on spending. */
  readonly broken: Effect.Effect<never, JournalError>;
}

const unwritable =
  (file: string) =>
  ({ message }: { readonly message: string }): JournalError =>
    new JournalError({ file, message: `Cannot write ${file}: ${message}` });

/** Opens the journal of a run that this process holds: a new one from its first event, or an old one from its state. */
export function openRecorder(
  folder: string,
  from: RunStarted | RunState,
  { onProgress, env }: { onProgress: CookOptions["onProgress"]; env: Environment },
): Effect.Effect<Recorder, JournalError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const write = (name: string, text: string, flag: "a" | "w"): Effect.Effect<void, JournalError> => {
      const file = path.join(folder, name);
      return Effect.mapError(
        Effect.zipRight(
          fs.makeDirectory(path.dirname(file), { recursive: true }),
          fs.writeFile(file, Buffer.from(text), { flag }),
        ),
        unwritable(file),
      );
    };
    yield* write("reports.jsonl", "", "a");
    const journal = yield* openJournal<RunEvent>(path.join(folder, "journal.jsonl"));
    const state = "type" in from ? initialState((yield* journal.append([from]))[0] as Entry<RunStarted>) : from;
    const summary = (): RunSummary => summarize(state, { folder, alive: true });
    const failed = yield* Deferred.make<never, JournalError>();
    const orBroken = Effect.catchAll((error: JournalError) => Effect.asVoid(Deferred.fail(failed, error)));

    const fitToShow = (event: RunEvent): RunEvent =>
      event.type === "step-ended" ? { ...event, result: withoutSecrets(event.result, env, "shown") } : event;
    const record: Recorder["record"] = (events) =>
      Effect.map(journal.append(events.map(fitToShow)), (entries) => {
        const news = entries.flatMap((entry) => {
          const isRepeat = entry.type === "step-started" && state.units.get(entry.unit ?? "")?.step === entry.step;
          apply(state, entry);
          return isRepeat ? [] : progressOf(state, entry);
        });
        onProgress?.(news, summary);
      }).pipe(Effect.uninterruptible);
    const note: Recorder["note"] = (event) => orBroken(record([event]));
    const given = new Set(state.warnings);
    const logging = yield* Effect.makeSemaphore(1);
    return {
      folder,
      state,
      summary,
      record,
      note,
      warn: (message) =>
        Effect.suspend(() => (given.size < given.add(message).size ? note({ type: "warning", message }) : Effect.void)),
      log: (file, text) => orBroken(logging.withPermits(1)(write(file, redactSecrets(text, env), "a"))),
      put: (name, chunks) =>
        Effect.gen(function* () {
          const [file, draft] = [path.join(folder, name), `${name}.new`];
          yield* write(draft, "", "w");
          for (const chunk of chunks) yield* write(draft, chunk, "a");
          yield* Effect.mapError(fs.rename(path.join(folder, draft), file), unwritable(file));
        }),
      broken: Deferred.await(failed),
    };
  });
}
