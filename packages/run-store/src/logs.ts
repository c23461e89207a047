import path from "node:path";
import { badInput, toPromise } from "@brunchkit/project/internal";
import { clip } from "@brunchkit/run-state/internal";
import { stateFolder, statePathsAt } from "@brunchkit/state-folder/internal";
import { unwrapped } from "@brunchkit/toolchain-profiles/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import { noSuchUnit, type RunQuery } from "./find-run.js";
import { findReading } from "./read-run.js";

/** One task's prompt and transcript, or one command's output. `at` is when it ended. */
export interface LogEntry {
  readonly kind: "agent" | "command";
  readonly title: string;
  readonly at: number;
  readonly text: string;
  /** The middle of the text is left out. */
  readonly cut?: boolean;
}

/** Whose logs, and how much of them: the `last` few entries, each of about `maxChars`. All by default. */
export interface LogQuery extends RunQuery {
  readonly unit: string;
  readonly last?: number | undefined;
  readonly maxChars?: number | undefined;
}

const planningNote = ({ dir = ".", env }: RunQuery): string =>
  `The logs of planning a spec are in ${statePathsAt(stateFolder(dir, env)).plans}/. A run keeps only those of its replanning.`;

const readCommand = Schema.decodeUnknownOption(
  Schema.parseJson(
    Schema.Struct({
      units: Schema.Array(Schema.String),
      at: Schema.Number,
      purpose: Schema.String,
      commit: Schema.String,
      argv: Schema.Array(Schema.String),
      exitCode: Schema.optional(Schema.NullOr(Schema.Number)),
      message: Schema.optional(Schema.String),
      output: Schema.String,
    }),
  ),
);

/** All that was asked, answered and run for a unit, or for `plan`, in order and with keys removed. */
export function readLogs({
  unit,
  last = Infinity,
  maxChars = Infinity,
  ...query
}: LogQuery): Promise<{ runId: string; unit: string; entries: LogEntry[]; note?: string; leftOut?: number }> {
  const reading = Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { state, facts, redact } = yield* Effect.mapError(findReading(query), (error) =>
      unit === "plan" && error.findings[0]?.code === "no-runs"
        ? badInput("no-runs", error.message, planningNote(query))
        : error,
    );
    const { runId } = state.started;
    const { folder } = facts;
    const namesIn = (place: string): Effect.Effect<string[]> => Effect.orElseSucceed(fs.readDirectory(place), () => []);
    // A unit that a later plan dropped still has its logs.
    const known = new Set([...state.units.keys(), "plan", ...(yield* namesIn(path.join(folder, "logs")))]);
    if (!known.has(unit)) return yield* Effect.fail(noSuchUnit(state, unit, [...known]));

    const tasks = yield* Effect.forEach(yield* namesIn(path.join(folder, "logs", unit)), (name) => {
      const file = path.join(folder, "logs", unit, name);
      return Effect.zipWith(fs.readFileString(file), fs.stat(file), (text, { mtime }): LogEntry => ({
        kind: "agent",
        title: path.basename(name, ".log"),
        at: Option.getOrUndefined(mtime)?.getTime() ?? 0,
        text,
      }));
    });
    const commands = (yield* fs.readFileString(path.join(folder, "reports.jsonl")))
      .split("\n")
      .flatMap((line) => Option.toArray(readCommand(line)))
      .filter(({ units }) => units.includes(unit))
      .map(({ at, purpose, commit, argv, exitCode, message, output }): LogEntry => ({
        kind: "command",
        title: `${purpose} on ${commit.slice(0, 8)}: ${message ?? `exit ${exitCode}`}`,
        at,
        text: `$ ${unwrapped(argv).join(" ")}\n${output}`,
      }));
    const entries = [...tasks, ...commands].sort((a, b) => a.at - b.at);
    return {
      runId,
      unit,
      ...(unit === "plan" && { note: planningNote(query) }),
      ...(entries.length > last && { leftOut: entries.length - last }),
      entries: entries.slice(-last).map((entry) => {
        const text = redact(entry.text);
        return { ...entry, text: clip(text, maxChars), ...(text.length > maxChars && { cut: true }) };
      }),
    };
  });
  return toPromise(
    Effect.mapError(reading, (error) =>
      error._tag === "CookError"
        ? error
        : badInput("unreadable-file", error.message, "Check that the run's folder can be read."),
    ),
  );
}
