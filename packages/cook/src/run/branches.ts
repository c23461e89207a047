import type { GitError, Repository } from "@brunchkit/git-workspace";
import { commitsBetween, deleteRef, isCheckedOut, moveRef, readRef } from "@brunchkit/git-workspace/internal";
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

/**
 * Delivers what has landed as a branch, and may be called again after a resume or a crash. It builds on the commits that it
 * delivered before, so a user who merged those gets only the rest. A branch that they have made their own is left alone.
 */
export function deliverRun(
  repository: Repository,
  started: RunStarted,
  { tip, completed }: { tip: string; completed: boolean },
): Effect.Effect<{ branch: string; commit: string; warnings: readonly string[] }, GitError> {
  return Effect.gen(function* () {
    const partials = yield* branchesNamed(repository, started, { stem: `cook-partial/${started.runId}`, tip });
    const stem = `${completed ? "cook" : "cook-partial"}/${started.runId}`;
    const own = completed ? yield* branchesNamed(repository, started, { stem, tip }) : partials;
    const ready = own.find(({ at, last }) => last?.copy === at && last.original === tip);
    const reused = ready ?? own.find(({ ours }) => ours);
    const branch = reused?.name ?? nameOf(stem, own.length + 1);
    let delivered: { commit: string; warnings: readonly string[] };
    if (ready) delivered = { commit: ready.at, warnings: [] };
    else {
      const { original = started.base, copy = started.base } = partials.findLast(({ last }) => last)?.last ?? {};
      delivered = yield* copyAsUser(repository, { after: original, tip, onto: copy });
      yield* moveRef(repository, `refs/heads/${branch}`, { to: delivered.commit, from: reused?.at ?? null });
    }
    for (const { name, at, ours } of completed ? partials : [])
      if (ours) yield* deleteRef(repository, `refs/heads/${name}`, at);
    return { branch, ...delivered };
  });
}

const nameOf = (stem: string, number: number): string => (number === 1 ? stem : `${stem}-${number}`);

function branchesNamed(
  repository: Repository,
  started: RunStarted,
  { stem, tip }: { stem: string; tip: string },
): Effect.Effect<Existing[], GitError> {
  return Effect.gen(function* () {
    const found: Existing[] = [];
    for (;;) {
      const name = nameOf(stem, found.length + 1);
      const at = yield* readRef(repository, `refs/heads/${name}`);
      if (at === undefined) return found;
      const landed = yield* commitsBetween(repository, started.base, tip);
      const theirs = yield* commitsBetween(repository, started.base, at);
      // The commits at the start of its history are copies of what has landed, up to the first that differs.
      let last: Copy | undefined;
      for (const [index, { id, tree, message }] of theirs.entries()) {
        const original = landed[index];
        if (tree !== original?.tree || message !== original.message) break;
        last = { copy: id, original: original.id };
      }
      found.push({
        name,
        at,
        last,
        ours: (last?.copy ?? started.base) === at && !(yield* isCheckedOut(repository, name)),
      });
    }
  });
}

/** A landed commit, and the copy of it that was delivered under the user's name. */
interface Copy {
  readonly original: string;
  readonly copy: string;
}
