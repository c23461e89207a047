import { existsSync } from "node:fs";
import path from "node:path";
import { findRepository, type GitError, type Repository } from "@brunchkit/git-workspace";
import { readJournal } from "@brunchkit/interpreter";
import { checkoutRoot, rootOfRun, runFolders, stateFolder } from "@brunchkit/state-folder";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { badInput, type CookError } from "../cook-error.js";
import { findWhereabouts, type Whereabouts } from "../preflight/whereabouts.js";
import { someOf } from "../report/wording.js";
import { JOURNAL_FORMAT, type RunEvent } from "./run-event.js";
import { apply, initialState, type RunState } from "./run-state.js";

/** Which run to read. */
export interface RunQuery {
  /** Any folder of the repository. The working folder by default. */
  readonly dir?: string | undefined;
  /** A run's id, or its start or end if that names only one. By default, the latest that was begun in this checkout. */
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
    const folders = yield* begunRuns(whereabouts);
    const ids = folders.map((folder) => path.basename(folder));
    if (ids.length === 0)
      return yield* Effect.fail(
        badInput("no-runs", `There are no runs in ${root}.`, "Start one with `brunch cook`, or try `brunch demo`."),
      );
    if (run === undefined) {
      const folder = folders.find((each) => !isOfAnotherWorktree(each, whereabouts, env));
      if (folder !== undefined) return { folder, whereabouts };
      const hint = `Start one with \`brunch cook\`, or name one of another worktree: ${someOf(ids)}.`;
      return yield* Effect.fail(badInput("no-runs", `No run was begun in ${root}.`, hint));
    }
    const [match, ...others] = folders.filter(
      (folder) => path.basename(folder).startsWith(run) || path.basename(folder).endsWith(run),
    );
    if (match !== undefined && others.length === 0) return { folder: match, whereabouts };
    const message = match === undefined ? `There is no run "${run}" in ${root}.` : `"${run}" names more than one run.`;
    return yield* Effect.fail(badInput("no-such-run", message, `The latest are ${someOf(ids)}.`));
  });
}

/** Such a run has to be named, or `land` and `clean` would take up work that the user began for another branch. */
function isOfAnotherWorktree(folder: string, { root, state }: Whereabouts, env: RunQuery["env"]): boolean {
  const own = rootOfRun(folder);
  return existsSync(own) && stateFolder(own, env) === state && (checkoutRoot(own, env) ?? own) !== root;
}

/** The folders of a repository's runs, latest first. A process that died before its first event was whole has left none. */
export const begunRuns = ({ state, unmovedRuns }: Whereabouts): Effect.Effect<string[], never, FileSystem> =>
  Effect.filter(runFolders({ folder: state, unmovedRuns }), (folder) =>
    hasWholeLine(path.join(folder, "journal.jsonl")),
  );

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
