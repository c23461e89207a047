import type { GitError, Repository } from "@brunchkit/git-workspace";
import { commitsBetween, deleteRef, isCheckedOut, moveRef, readRef } from "@brunchkit/git-workspace/internal";
import { obstacleToBranch } from "@brunchkit/project/internal";
import { copyAsUser } from "@brunchkit/promotion/internal";
import type { RunStarted } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";

/** A branch of the run that exists. `ours` is false once the user has added to it or checked it out. */
interface Existing {
  readonly name: string;
  readonly at: string;
  readonly last: Copy | undefined;
  readonly ours: boolean;
}

/** What to deliver. `revising` is the branch that a revision is to move, and is at `started.base`. */
interface Delivery {
  readonly tip: string;
  readonly completed: boolean;
  readonly revising?: string | undefined;
}

/**
 * Delivers what has landed as a branch, and may be called again after a resume or a crash. It builds on the commits that it
 * delivered before, so a user who merged those gets only the rest. A branch that they have made their own is left alone.
 */
export function deliverRun(
  repository: Repository,
  started: RunStarted,
  delivery: Delivery,
): Effect.Effect<{ branch: string; commit: string; warnings: readonly string[] }, GitError> {
  return Effect.gen(function* () {
    const { tip, completed, revising } = delivery;
    const read: ReadBranch = (name) => readBranch(repository, name, { ...delivery, base: started.base });
    const partials = yield* branchesNamed(`cook-partial/${started.runId}`, read);
    const stem = `${completed ? "cook" : "cook-partial"}/${started.runId}`;
    const numbered = completed ? yield* branchesNamed(stem, read) : partials;
    const wanted = completed ? (revising ?? started.policy.branch) : undefined;
    const named = wanted === undefined ? undefined : yield* read(wanted);
    const own = named ? [named, ...numbered] : numbered;
    const ready = own.find(({ at, last }) => last?.copy === at && last.original === tip);
    const reused = ready ?? own.find(({ ours }) => ours);
    const isFree = wanted !== undefined && (yield* obstacleToBranch(repository, wanted)) === undefined;
    const branch = reused?.name ?? (isFree ? wanted : nameOf(stem, numbered.length + 1));
    let delivered: { commit: string; warnings: readonly string[] };
    if (ready) delivered = { commit: ready.at, warnings: [] };
    else {
      const { original = started.base, copy = started.base } = partials.findLast(({ last }) => last)?.last ?? {};
      delivered = yield* copyAsUser(repository, { after: original, tip, onto: copy });
      yield* moveRef(repository, `refs/heads/${branch}`, { to: delivered.commit, from: reused?.at ?? null });
    }
    for (const { name, at, ours } of completed ? partials : [])
      if (ours) yield* deleteRef(repository, `refs/heads/${name}`, at);
    const wasTaken = revising === undefined && wanted !== undefined && branch !== wanted;
    const renamed = wasTaken ? [`The name ${wanted} was taken meanwhile, so the run is on ${branch}.`] : [];
    return { branch, commit: delivered.commit, warnings: [...delivered.warnings, ...renamed] };
  });
}

type ReadBranch = (name: string) => Effect.Effect<Existing | undefined, GitError>;

const nameOf = (stem: string, number: number): string => (number === 1 ? stem : `${stem}-${number}`);

function branchesNamed(stem: string, read: ReadBranch): Effect.Effect<Existing[], GitError> {
  return Effect.gen(function* () {
    const found: Existing[] = [];
    for (;;) {
      const next = yield* read(nameOf(stem, found.length + 1));
      if (!next) return found;
      found.push(next);
    }
  });
}

function readBranch(
  repository: Repository,
  name: string,
  { base, tip, revising }: Delivery & { readonly base: string },
): Effect.Effect<Existing | undefined, GitError> {
  return Effect.gen(function* () {
    const at = yield* readRef(repository, `refs/heads/${name}`);
    if (at === undefined) return undefined;
    const landed = yield* commitsBetween(repository, base, tip);
    const theirs = yield* commitsBetween(repository, base, at);
    // The commits at the start of its history are copies of what has landed, up to the first that differs.
    let last: Copy | undefined;
    for (const [index, { id, tree, message }] of theirs.entries()) {
      const original = landed[index];
      if (tree !== original?.tree || message !== original.message) break;
      last = { copy: id, original: original.id };
    }
    // Any other branch that is at the base is one that the user has just made.
    const isAsLeft = last ? last.copy === at : name === revising && at === base;
    return { name, at, last, ours: isAsLeft && !(yield* isCheckedOut(repository, name)) };
  });
}

/** A landed commit, and the copy of it that was delivered under the user's name. */
interface Copy {
  readonly original: string;
  readonly copy: string;
}
