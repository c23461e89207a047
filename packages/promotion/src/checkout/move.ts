import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { someOf } from "@brunchkit/documents/internal/wording";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { type Git, gitDirOf } from "@brunchkit/git-workspace/internal";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import { ifPresent, onDisk } from "./files.js";

/** A move of a checkout to another commit. It is recorded before anything is touched, and is enough to finish or undo that. */
export interface Move {
  /** Where `HEAD` was. It has no branch if it was detached, and no commit if it was unborn. */
  readonly from: { readonly branch?: string | undefined; readonly commit?: string | undefined };
  /** If the branch is the same, it is moved to the commit. Another is there already, and is switched to. */
  readonly to: { readonly branch: string; readonly commit: string };
  readonly sparse: boolean;
  readonly changes: readonly MovedPath[];
}

/** A path that differs between the two commits. */
export interface MovedPath {
  readonly path: string;
  readonly before: Version;
  readonly after: Version;
}

export type Side = "before" | "after";

interface Version {
  /** Its mode and object, as in the index. Absent if the commit lacks the path. */
  readonly entry?: string | undefined;
  /** What it is on disk. Absent too if it is outside a sparse checkout. */
  readonly stamp?: string | undefined;
}

/**
 * Where one owner's move is made. Its folder is in the checkout's own git folder, and holds the record, a copy of each
 * changed file under `before/` and `after/`, and drafts of the index.
 */
export interface MoveContext {
  readonly repository: Repository;
  readonly gitDir: string;
  readonly owner: string;
  readonly folder: string;
  /** Runs git in the checkout. */
  readonly git: Git;
}

const PREFIX = "brunch-landing-";

export const moveContextOf = (repository: Repository, owner: string): Effect.Effect<MoveContext, GitError> =>
  Effect.map(gitDirOf(repository), (gitDir) => ({
    repository,
    gitDir,
    owner,
    folder: path.join(gitDir, PREFIX + owner),
    git: (args, options) => repository.program.run(args, { cwd: repository.root, ...options }),
  }));

/** A move that is under way, or was cut off. */
export interface OpenMove {
  readonly owner: string;
  /** The branch that it was to leave checked out. Absent if it had not yet begun to change the checkout. */
  readonly branch: string | undefined;
}

/** The moves of this checkout that have not ended. */
export const openMoves = (repository: Repository): Effect.Effect<OpenMove[], GitError> =>
  Effect.flatMap(gitDirOf(repository), (gitDir) =>
    onDisk(() =>
      readdirSync(gitDir)
        .filter((name) => name.startsWith(PREFIX))
        .map((name) => ({
          owner: name.slice(PREFIX.length),
          branch: readMove({ folder: path.join(gitDir, name) })?.to.branch,
        })),
    ),
  );

const recordIn = (folder: string): string => path.join(folder, "move.json");

export function readMove({ folder }: Pick<MoveContext, "folder">): Move | undefined {
  const text = ifPresent(() => readFileSync(recordIn(folder), "utf8"));
  try {
    return text === undefined ? undefined : (JSON.parse(text) as Move);
  } catch {
    throw new Error(`${recordIn(folder)} is damaged. Look at \`git status\`, and then remove ${folder}.`);
  }
}

export function recordMove({ folder }: MoveContext, move: Move): void {
  const draft = `${recordIn(folder)}.draft`;
  writeFileSync(draft, JSON.stringify(move), { flush: true });
  renameSync(draft, recordIn(folder));
}

/** The record goes first, so that none is ever found without its files. */
export function discardMove({ folder }: MoveContext): void {
  rmSync(recordIn(folder), { force: true });
  rmSync(folder, { recursive: true, force: true });
}

/** Why a checkout cannot be moved as it stands. */
export class Obstacle extends Data.TaggedError("Obstacle")<{ readonly message: string }> {}

const MAX_NAMED = 20;

/** Fails if there are any paths, at which the user has something that is not committed. */
export function inTheWay(paths: readonly string[]): Effect.Effect<void, Obstacle> {
  if (paths.length === 0) return Effect.void;
  return new Obstacle({ message: `What you have not committed would be overwritten: ${someOf(paths, MAX_NAMED)}.` });
}
