import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { JournalError } from "@brunchkit/interpreter/internal";
import { type Answer, isSettled, restartOf } from "@brunchkit/run-state/internal";
import { replaceFile } from "@brunchkit/state-folder/internal";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import type { Recorder } from "./recorder.js";

const readAnswer = Schema.decodeUnknownOption(
  Schema.parseJson(
    Schema.Struct({
      id: Schema.String,
      unit: Schema.String,
      kind: Schema.Literal("reply", "accept", "skip", "rewrite-tests", "fix"),
      text: Schema.optional(Schema.String),
      commit: Schema.optional(Schema.String),
      question: Schema.String,
      halt: Schema.Number,
    }),
  ),
);

/** The file of an answer that waits. */
export const inboxFile = (folder: string, id: string): string => path.join(folder, "inbox", `${id}.json`);

/** Leaves an answer for the process that holds the run, or the next to. Only that one writes the journal. */
export const putInInbox = (folder: string, answer: Answer): void =>
  replaceFile(inboxFile(folder, answer.id), JSON.stringify(answer));

/** The answers that wait, oldest first. */
export function readInbox(folder: string): Answer[] {
  const names = orNothing(() => readdirSync(path.join(folder, "inbox"))) ?? [];
  return names
    .filter((name) => name.endsWith(".json"))
    .sort()
    .flatMap((name) => {
      const id = path.basename(name, ".json");
      const text = orNothing(() => readFileSync(inboxFile(folder, id), "utf8"));
      return Option.toArray(Option.map(readAnswer(text), (answer) => ({ ...answer, id })));
    });
}

/** Moves each waiting answer into the journal. A crash in between leaves it in both, and its id tells that. */
export const takeAnswers = ({ folder, state, record, warn }: Recorder): Effect.Effect<void, JournalError> =>
  Effect.suspend(() =>
    Effect.forEach(readInbox(folder), (answer) =>
      Effect.gen(function* () {
        const unit = state.units.get(answer.unit);
        const restart = unit?.halt?.seq === answer.halt ? restartOf(unit, answer.kind) : undefined;
        if (!state.answers.some(({ id }) => id === answer.id)) {
          yield* record([{ type: "answered", ...answer, restart }]);
          if (restart === undefined && (answer.kind !== "reply" || isSettled(unit)))
            yield* warn(`An answer to ${answer.unit} came after another had been acted on, and has no effect on it.`);
        }
        const file = inboxFile(folder, answer.id);
        yield* Effect.try({
          try: () => rmSync(file),
          catch: (error) => new JournalError({ file, message: `Cannot remove ${file}: ${String(error)}` }),
        });
      }),
    ),
  );
