import path from "node:path";
import { readJournal } from "@brunchkit/interpreter";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { badInput, type CookError } from "../cook-error.js";
import { findWhereabouts } from "../preflight/whereabouts.js";
import { someOf } from "../report/wording.js";
import { runsFolder } from "./names.js";
import { JOURNAL_FORMAT, type RunEvent } from "./run-event.js";
import { apply, initialState, type RunState } from "./run-state.js";

/** Which run to read. */
export interface RunQuery {
  /** Any folder of the repository. The working folder by default. */
  readonly dir?: string | undefined;
  /** A run's id, or its start or end if that names only one. The latest by default. */
  readonly run?: string | undefined;
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
}

/** Folds a run's journal, which may still be growing. */
export function loadRun(query: RunQuery): Effect.Effect<{ state: RunState; folder: string }, CookError, FileSystem> {
  return Effect.gen(function* () {
    const folder = yield* findRun(query);
    const file = path.join(folder, "journal.jsonl");
    const damaged = (message: string): CookError =>
      badInput("damaged-journal", message, "What the run made is still under refs/brunch/.");
    const [first, ...rest] = yield* Effect.mapError(readJournal<RunEvent>(file), ({ message }) => damaged(message));
    if (first?.type !== "run-started")
      return yield* Effect.fail(damaged(`The journal ${file} does not begin with the start of a run.`));
    if (first.format !== JOURNAL_FORMAT) {
      const message = `The journal ${file} has format ${first.format}, and this version of Brunch reads format ${JOURNAL_FORMAT}.`;
      return yield* Effect.fail(badInput("newer-journal", message, "Upgrade Brunch."));
    }
    let line = 1;
    const fold = (): RunState => {
      const state = initialState(first);
      for (const entry of rest) apply(state, ((line = entry.seq), entry));
      return state;
    };
    return {
      state: yield* Effect.try({ try: fold, catch: () => damaged(`The journal ${file} is damaged at line ${line}.`) }),
      folder,
    };
  });
}

function findRun({ dir, run, env = process.env }: RunQuery): Effect.Effect<string, CookError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const { root } = yield* findWhereabouts(dir, env);
    const folder = runsFolder(root);
    const names = yield* Effect.orElseSucceed(fs.readDirectory(folder), () => []);
    const ids = names.filter((name) => /^\d{8}-\d{6}-[0-9a-f]{4}$/.test(name)).sort();
    const latest = ids.at(-1);
    if (latest === undefined)
      return yield* Effect.fail(
        badInput("no-runs", `There are no runs in ${root}.`, "Start one with `brunch cook`, or try `brunch demo`."),
      );
    if (run === undefined) return path.join(folder, latest);
    const [match, ...others] = ids.filter((id) => id.startsWith(run) || id.endsWith(run));
    if (match !== undefined && others.length === 0) return path.join(folder, match);
    const message = match === undefined ? `There is no run "${run}" in ${root}.` : `"${run}" names more than one run.`;
    return yield* Effect.fail(badInput("no-such-run", message, `The latest are ${someOf(ids.toReversed())}.`));
  });
}
