import { type GitError, moveRef, openPool, readRef, writeCommit } from "@brunchkit/git-workspace";
import type { InfraError } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Deferred from "effect/Deferred";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import type * as Scope from "effect/Scope";
import { tipRef } from "../run/names.js";
import { onBehalfOf } from "../steps/on-behalf.js";
import { targetsDone } from "../steps/work.js";
import type { Candidate, Landing, Merge, QueueContext } from "./candidate.js";
import { checkMerged } from "./check-merged.js";
import { commitMessage } from "./commit-message.js";
import { linger } from "./linger.js";
import { mergeOnto } from "./merge-onto.js";

/** The only thing that moves the tip. */
export interface MergeQueue {
  readonly tip: () => string;
  readonly land: (candidate: Candidate) => Effect.Effect<Landing, GitError | InfraError>;
}

interface Ticket extends Candidate {
  readonly answer: Deferred.Deferred<Landing, GitError | InfraError>;
}

/** A ticket merged onto the tip and the tickets before it. */
interface Stacked {
  readonly ticket: Ticket;
  readonly merge: Merge;
  readonly parent: string;
  /** `parent` again when the ticket adds nothing to it. */
  readonly commit: string;
}

type Landed = Effect.Effect<void, GitError | InfraError, FileSystem>;

const MAX_BATCH = 32;

/** Starts the queue. It merges and tests all that is waiting as one batch, and splits a batch that fails. */
export function openMergeQueue(
  context: QueueContext,
  folder: string,
): Effect.Effect<MergeQueue, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const { repository, runId, verifier } = context;
    const pool = yield* openPool(repository, { folder });
    const waiting = yield* Queue.unbounded<Ticket>();
    const landedTargets = targetsDone(context);
    const earlier = yield* readRef(repository, tipRef(runId));
    let tip = earlier ?? context.base;
    if (earlier === undefined) yield* moveRef(repository, tipRef(runId), { to: tip, from: null });

    const commitOf = (
      { ticket, merge, parent }: Omit<Stacked, "commit">,
      verified?: string,
    ): Effect.Effect<string, GitError> =>
      writeCommit(repository, {
        tree: merge.tree,
        parents: [parent],
        message: commitMessage(ticket, { runId, verified }),
      });

    const landBatch = (tickets: readonly Ticket[]): Landed =>
      Effect.gen(function* () {
        const [stack, deferred]: [Stacked[], Ticket[]] = [[], []];
        let [parent, parentTree] = [tip, (yield* verifier.view(tip)).tree];
        for (const ticket of tickets) {
          const merge = yield* mergeOnto(context, { pool, onto: parent, work: ticket.work });
          if (merge.conflicts.length === 0) {
            const commit = merge.tree === parentTree ? parent : yield* commitOf({ ticket, merge, parent });
            stack.push({ ticket, merge, parent, commit });
            [parent, parentTree] = [commit, merge.tree];
          }
          // A conflict with a ticket that has not landed may never come about.
          else if (stack.length > 0) deferred.push(ticket);
          else yield* Deferred.succeed(ticket.answer, { landed: false, tip, ...merge });
        }
        if (stack.length > 0) yield* settle(stack, parent);
        if (deferred.length > 0) yield* landBatch(deferred);
      });

    const settle = (stack: readonly Stacked[], top: string): Landed =>
      Effect.gen(function* () {
        const candidates = stack.map(({ ticket }) => ticket);
        const check = yield* Effect.locally(
          checkMerged(context, { tip, commit: top, candidates, landed: landedTargets }),
          onBehalfOf,
          candidates.map(({ brief }) => brief.id),
        );
        if (!check.complaint) return yield* advance(stack, check);
        const [only] = stack;
        if (only && stack.length === 1) {
          yield* Deferred.succeed(only.ticket.answer, { landed: false, tip, ...only.merge, ...check });
          return;
        }
        const half = Math.ceil(candidates.length / 2);
        yield* landBatch(candidates.slice(0, half));
        yield* landBatch(candidates.slice(half));
      });

    const advance = (
      stack: readonly Stacked[],
      { passed, verified }: { passed: number; verified: string | undefined },
    ): Landed =>
      Effect.gen(function* () {
        const last = stack.findLast(({ commit, parent }) => commit !== parent);
        const to = last ? yield* commitOf(last, verified) : tip;
        yield* moveRef(repository, tipRef(runId), { to, from: tip });
        tip = to;
        for (const each of stack) {
          landedTargets.push(...each.ticket.brief.targets);
          const evidence =
            each.commit === each.parent ? null : { commit: each === last ? to : each.commit, suitePassed: passed };
          yield* Deferred.succeed(each.ticket.answer, { landed: true, evidence });
        }
      }).pipe(Effect.uninterruptible);

    let lastBatchMs = 0;
    const serve = Effect.gen(function* () {
      const first = yield* Queue.take(waiting);
      yield* linger(context, lastBatchMs);
      const tickets = [first, ...(yield* Queue.takeUpTo(waiting, MAX_BATCH - 1))];
      const [took] = yield* Effect.timed(
        // A ticket that has its answer already keeps it.
        Effect.catchAllCause(landBatch(tickets), (cause) =>
          Effect.forEach(tickets, ({ answer }) => Deferred.failCause(answer, cause)),
        ),
      );
      lastBatchMs = Duration.toMillis(took);
    });
    yield* Effect.forkScoped(Effect.forever(serve));

    return {
      tip: () => tip,
      land: (candidate) =>
        Effect.flatMap(Deferred.make<Landing, GitError | InfraError>(), (answer) =>
          Effect.zipRight(Queue.offer(waiting, { ...candidate, answer }), Deferred.await(answer)),
        ),
    };
  });
}
