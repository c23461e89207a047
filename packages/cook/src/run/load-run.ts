import path from "node:path";
import { findRepository, type GitError, type Repository } from "@brunchkit/git-workspace";
import { readJournal } from "@brunchkit/interpreter";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { badInput, type CookError } from "../cook-error.js";
import { findWhereabouts, type Whereabouts } from "../preflight/whereabouts.js";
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

const NEWLINE = 0x0a;

type Found<A> = Effect.Effect<A, CookError, FileSystem>;

/** Finds a run and folds its journal. */
export const loadRun = (query: RunQuery): Found<{ state: RunState; folder: string; whereabouts: Whereabouts }> =>
  Effect.flatMap(findRun(query), (found) => Effect.map(foldRun(found.folder), (state) => ({ ...found, state })));

/** Folds a run's journal, which may still be growing. */
export function foldRun(folder: string): Found<RunState> {
  return Effect.gen(function* () {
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
    return yield* Effect.try({ try: fold, catch: () => damaged(`The journal ${file} is damaged at line ${line}.`) });
  });
}

export function findRun({
  dir,
  run,
  env = process.env,
}: RunQuery): Found<{ folder: string; whereabouts: Whereabouts }> {
  return Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(dir, env);
    const { root } = whereabouts;
    const ids = yield* runIdsIn(root);
    if (ids.length === 0)
      return yield* Effect.fail(
        badInput("no-runs", `There are no runs in ${root}.`, "Start one with `brunch cook`, or try `brunch demo`."),
      );
    const [match, ...others] =
      run === undefined ? ids.slice(0, 1) : ids.filter((id) => id.startsWith(run) || id.endsWith(run));
    if (match !== undefined && others.length === 0) return { folder: path.join(runsFolder(root), match), whereabouts };
    const message = match === undefined ? `There is no run "${run}" in ${root}.` : `"${run}" names more than one run.`;
    return yield* Effect.fail(badInput("no-such-run", message, `The latest are ${someOf(ids)}.`));
  });
}

/** The ids of a folder's runs, latest first. A process that died before its first event was whole has left none. */
export function runIdsIn(root: string): Effect.Effect<string[], never, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const names = yield* Effect.orElseSucceed(fs.readDirectory(runsFolder(root)), () => []);
    const hasBegun = (id: string): Effect.Effect<boolean, never, FileSystem> =>
      hasWholeLine(path.join(runsFolder(root), id, "journal.jsonl"));
    return yield* Effect.filter(
      names
        .filter((name) => /^\d{8}-\d{6}-[0-9a-f]{4}$/.test(name))
        .sort()
        .reverse(),
      hasBegun,
    );
  });
}

/** A journal that is there and cannot be read counts, so that the user is told why. */
const hasWholeLine = (file: string): Effect.Effect<boolean, never, FileSystem> =>
  Effect.gen(function* () {
    const handle = yield* (yield* FileSystem).open(file);
    for (;;) {
      const chunk = yield* handle.readAlloc(1 << 16);
      if (Option.isNone(chunk)) return false;
      if (chunk.value.includes(NEWLINE)) return true;
    }
  }).pipe(
    Effect.scoped,
    Effect.catchAll((error) => Effect.succeed(error._tag === "SystemError" && error.reason === "PermissionDenied")),
  );

/** The repository that holds a run's commits. The user's may have been moved since. */
export function repositoryOf(
  { started }: RunState,
  { repository, program }: Whereabouts,
): Effect.Effect<Repository, CookError | GitError> {
  const found =
    started.plan.mode === "brownfield"
      ? Effect.succeed(repository)
      : Effect.orElseSucceed(findRepository(program, started.repo), () => undefined);
  return Effect.filterOrFail(
    found,
    (each) => each !== undefined,
    () =>
      badInput(
        "run-lost",
        `The repository of the run ${started.runId}, ${started.repo}, is gone.`,
        "Cook the plan again.",
      ),
  );
}
