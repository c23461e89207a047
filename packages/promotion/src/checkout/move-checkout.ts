import { changesBetween, type GitError, headCommit, type Repository } from "@brunchkit/git-workspace";
import { isAncestor, listTree, readRef, runToCompletion } from "@brunchkit/git-workspace/internal";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { draftIndex, swapEntries } from "./draft-index.js";
import { onDisk } from "./files.js";
import { lockIndex } from "./index-lock.js";
import { moveHead, needRefsFree, removeOwnRefLocks } from "./move-head.js";
import {
  discardMove,
  inTheWay,
  type Move,
  type MoveContext,
  moveContextOf,
  Obstacle,
  readMove,
  recordMove,
} from "./move.js";
import { prepareMove } from "./prepare-move.js";
import { type Checkout, readCheckout, readHead } from "./read-checkout.js";
import { isWritten, obstaclesTo, removeDrafts, swapFiles } from "./swap-files.js";

/** Where a checkout is to go. No two processes may act for one `owner` at a time, and it must be fit for a file's name. */
export interface MoveOptions extends Pick<Move, "from" | "to"> {
  readonly owner: string;
}

/**
 * Moves a checkout's files, index and `HEAD`: all of them, or none and gives the reason. It replaces nothing that is not
 * committed, ignored or not. If it is interrupted it still does all or none, and if it is killed, `settleMove` ends it.
 */
export function moveCheckout(
  repository: Repository,
  { owner, from, to }: MoveOptions,
): Effect.Effect<string | undefined, GitError> {
  return Effect.uninterruptibleMask((restore) =>
    Effect.gen(function* () {
      const context = yield* restore(moveContextOf(repository, owner));
      const discard = Effect.orDie(onDisk(() => discardMove(context)));
      const preparing = prepareMove(context, { from: { branch: from.branch, commit: from.commit }, to });
      const move = yield* restore(preparing).pipe(
        Effect.tap((prepared) => onDisk(() => recordMove(context, prepared))),
        Effect.onError(() => discard),
      );
      // With the index locked by another, nothing has been touched.
      const ended = yield* Effect.tapErrorTag(
        runToCompletion(conclude(context, move, "finish")),
        "Obstacle",
        () => discard,
      );
      return ended.outcome === "undone" ? ended.reason : undefined;
    }),
  ).pipe(Effect.catchTag("Obstacle", ({ message }) => Effect.succeed(message)));
}

/** How a move that had been cut off was ended. One that is `stuck` is still as it was. */
export type Settled =
  | { readonly outcome: "finished" | "not-begun" }
  | { readonly outcome: "undone"; readonly reason?: string | undefined }
  | { readonly outcome: "stuck"; readonly reason: string };

/**
 * Ends a move whose process died. One that cannot be finished is undone, and one whose branch has moved is finished,
 * whatever the wish. Either way, what the user has edited or committed since stays as it is.
 */
export function settleMove(
  repository: Repository,
  { owner, wish }: { readonly owner: string; readonly wish: "finish" | "undo" },
): Effect.Effect<Settled, GitError> {
  return Effect.gen(function* () {
    const context = yield* moveContextOf(repository, owner);
    const move = yield* onDisk(() => readMove(context));
    if (!move)
      return yield* Effect.as(
        onDisk(() => discardMove(context)),
        { outcome: "not-begun" } as const,
      );
    yield* removeOwnRefLocks(context, move);
    yield* onDisk(() => removeDrafts(context, move.changes));
    return yield* runToCompletion(conclude(context, move, wish));
  }).pipe(Effect.catchTag("Obstacle", ({ message }) => Effect.succeed({ outcome: "stuck", reason: message } as const)));
}

/**
 * Moves the user's branch and files forward to a commit, if the checkout is still as it was seen. Gives the reason if
 * it did not. It is a `moveCheckout` of `owner`'s, and first finishes any that was killed.
 */
export function fastForward(
  repository: Repository,
  { from, to, owner = "fast-forward" }: { from: Checkout; to: string; owner?: string },
): Effect.Effect<string | undefined, GitError> {
  return Effect.gen(function* () {
    const earlier = yield* settleMove(repository, { owner, wish: "finish" });
    if (earlier.outcome === "stuck") return earlier.reason;
    const now = yield* readCheckout(repository);
    if (now.branch === from.branch && now.commit === to) return undefined;
    if (JSON.stringify(now) !== JSON.stringify(from)) return "The checkout changed meanwhile.";
    const { branch, commit } = now;
    if (branch === undefined || commit === undefined) return "No branch with commits is checked out.";
    if (!(yield* isAncestor(repository, commit, to))) return `${to} does not descend from ${branch}.`;
    return yield* moveCheckout(repository, { owner, from, to: { branch, commit: to } });
  });
}

/** Fails with an obstacle only if the index cannot be locked. If undoing fails, the record stays for another try. */
function conclude(
  context: MoveContext,
  move: Move,
  wish: "finish" | "undo",
): Effect.Effect<Settled, Obstacle | GitError> {
  return Effect.gen(function* () {
    yield* lockIndex(context);
    let settled: Settled = { outcome: "finished" };
    if (!(yield* hasHappened(context, move))) {
      const tried = wish === "finish" ? yield* Effect.either(finish(context, move)) : Either.left(undefined);
      if (Either.isLeft(tried) && !(yield* hasHappened(context, move))) {
        yield* undo(context, move);
        settled = { outcome: "undone", reason: tried.left?.message };
      }
    }
    if (settled.outcome === "finished") yield* refreshIndex(context);
    return settled;
  }).pipe(
    Effect.scoped,
    Effect.tap(() => onDisk(() => discardMove(context))),
  );
}

function finish(context: MoveContext, move: Move): Effect.Effect<void, Obstacle | GitError> {
  return Effect.gen(function* () {
    const { branch, commit, busy } = yield* readHead(context.repository);
    if (busy || branch !== move.from.branch || commit !== move.from.commit)
      return yield* new Obstacle({ message: "The checkout has gone to another branch or commit meanwhile." });
    yield* needRefsFree(context, move);
    const index = yield* draftIndex(context);
    yield* inTheWay(yield* swapEntries(index, move, "after"));
    yield* inTheWay(yield* onDisk(() => obstaclesTo(context, move.changes)));
    yield* inTheWay(yield* onDisk(() => swapFiles(context, move.changes, "after")));
    yield* index.install;
    return yield* moveHead(context, move);
  });
}

function undo(context: MoveContext, move: Move): Effect.Effect<void, GitError> {
  return Effect.gen(function* () {
    const committed = yield* committedSince(context.repository, move.from.commit);
    const changes = yield* onDisk(() => {
      removeDrafts(context, move.changes);
      return move.changes.filter((change) => !committed.has(change.path) && isWritten(context, change, "after"));
    });
    const index = yield* draftIndex(context);
    yield* swapEntries(index, { ...move, changes }, "before");
    yield* index.install;
    yield* onDisk(() => swapFiles(context, changes, "before"));
  });
}

/** The paths that `HEAD` now has otherwise. The user has made those their own. */
function committedSince(repository: Repository, then: string | undefined): Effect.Effect<Set<string>, GitError> {
  return Effect.gen(function* () {
    const now = yield* headCommit(repository);
    if (now === undefined) return new Set<string>();
    const found = then === undefined ? yield* listTree(repository, now) : yield* changesBetween(repository, then, now);
    return new Set(found.map(({ path }) => path));
  });
}

function hasHappened({ repository }: MoveContext, { from, to }: Move): Effect.Effect<boolean, GitError> {
  return Effect.gen(function* () {
    if (from.branch !== to.branch) return (yield* readHead(repository)).branch === to.branch;
    const tip = yield* readRef(repository, `refs/heads/${to.branch}`);
    // Git may have pruned a merge that never reached a branch.
    if (tip === undefined || tip === from.commit || !(yield* readRef(repository, to.commit))) return false;
    return yield* isAncestor(repository, to.commit, tip);
  });
}

/** It only saves git some reading, so a clean filter that fails here does not fail a move that has happened. */
const refreshIndex = (context: MoveContext): Effect.Effect<void> =>
  Effect.ignore(Effect.flatMap(draftIndex(context), ({ refresh, install }) => Effect.zipRight(refresh, install)));
