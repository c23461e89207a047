import { randomBytes } from "node:crypto";
import { homedir } from "node:os";
import path from "node:path";
import { findGit, findRepository, type Repository } from "@brunchkit/git-workspace";
import type { GitProgram } from "@brunchkit/git-workspace/internal";
import type { Environment } from "@brunchkit/sandbox/internal";
import { openState } from "@brunchkit/state-folder";
import { digestOf, userStateFolder } from "@brunchkit/state-folder/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { asCookError, badEnvironment, badInput, type CookError } from "./cook-error.js";

/** Where a command was given, and where Brunch keeps what belongs to that place. */
export interface Locations {
  readonly dir: string;
  readonly program: GitProgram;
  readonly repository: Repository | undefined;
  /** The repository's root or, outside one, `dir`. It holds `brunch.yaml`. */
  readonly root: string;
  /** The folder of this repository's runs, logs and specs. It may not exist yet. */
  readonly state: string;
  /** The folders of runs that could not be moved there yet. */
  readonly unmovedRuns: readonly string[];
  /** The user's state folder, where greenfield repositories go. */
  readonly home: string;
  /** Where worktrees go. */
  readonly worktrees: string;
}

export function findLocations(
  given: string | undefined,
  env: Environment,
): Effect.Effect<Locations, CookError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const named = path.resolve(given ?? ".");
    const dir = yield* fs.realPath(named).pipe(
      Effect.tap((real) => Effect.filterOrFail(fs.stat(real), ({ type }) => type === "Directory")),
      Effect.mapError(() =>
        badInput(
          "no-such-folder",
          `${named} is not a folder.`,
          "Give the project's folder. A plan's file goes after --plan.",
        ),
      ),
    );
    const program = yield* Effect.mapError(findGit(env), ({ message }) =>
      badEnvironment("git-unusable", message, "Install git 2.38 or later."),
    );
    const repository = yield* Effect.mapError(findRepository(program, dir), asCookError);
    const { folder: state, unmovedRuns } = openState(dir, env);
    return { dir, program, repository, root: repository?.root ?? dir, state, unmovedRuns, ...foldersOf(env) };
  });
}

/**
 * Worktrees are kept out of hidden folders, such as `~/.local`. Many programs treat all that lies below one as hidden:
 * Express, for one, will not send a file from there, so tests that pass in the user's checkout would fail.
 */
function foldersOf(env: Environment): Pick<Locations, "home" | "worktrees"> {
  const user = env["HOME"] || homedir();
  const home = userStateFolder(env);
  const isMoved = !env["BRUNCH_HOME"] && home.includes("/.");
  return { home, worktrees: isMoved ? path.resolve(user, VISIBLE_WORKTREES) : path.join(home, "worktrees") };
}

/** The name of the folder for worktrees, where that is in the user's home. */
export const VISIBLE_WORKTREES = "brunch-worktrees";

/** Names a repository, from any of its checkouts, among the user's others. */
export function repositoryKey({ repository, root }: Locations): string {
  return digestOf(repository?.commonDir ?? root);
}

/**
 * An id that sorts by time: the date and time in UTC, then four hex digits. The first two are the fraction of the
 * second, so that of two quick runs the later sorts last, and the others are random.
 */
export function newRunId(now: number): string {
  const second = new Date(now).toISOString().replace(/[-:]/g, "").slice(0, 15).replace("T", "-");
  return `${second}-${Buffer.from([Math.floor((now % 1000) * 0.256), ...randomBytes(1)]).toString("hex")}`;
}
