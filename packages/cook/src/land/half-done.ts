import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import type { CookError } from "@brunchkit/project/internal";
import { openMoves, type Settled, settleMove } from "@brunchkit/promotion/internal";
import { holdRun } from "@brunchkit/run-store/internal";
import { isHeld } from "@brunchkit/state-folder/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

/** How a landing that had been cut off was ended, and that in words. */
export type EndedLanding = Pick<Settled, "outcome"> & { readonly runId: string; readonly text: string };

/**
 * Ends each landing in a checkout whose process died. The caller holds the run in `folder`, and any other is held
 * meanwhile. With `onto`, a landing on another branch is undone rather than finished. One that had changed nothing
 * is not given back.
 */
export function endHalfDone(
  repository: Repository,
  { folder, wish, onto }: { folder: string; wish: "finish" | "undo"; onto?: string | undefined },
): Effect.Effect<EndedLanding[], GitError | CookError, FileSystem> {
  return Effect.gen(function* () {
    const fs = yield* FileSystem;
    const ended: EndedLanding[] = [];
    for (const { owner, branch } of yield* openMoves(repository)) {
      const itsFolder = path.join(path.dirname(folder), owner);
      const isOther = itsFolder !== folder && (yield* Effect.orElseSucceed(fs.exists(itsFolder), () => true));
      if (isOther && isHeld(itsFolder)) continue;
      const settling = settleMove(repository, { owner, wish: (onto ?? branch) === branch ? wish : "undo" });
      const settled = yield* Effect.scoped(isOther ? Effect.zipRight(holdRun(itsFolder), settling) : settling);
      if (settled.outcome === "not-begun") continue;
      const text = `A landing of the run ${owner} on ${branch} had been cut off, and is ${howItStands(settled)}`;
      ended.push({ outcome: settled.outcome, runId: owner, text });
    }
    return ended;
  });
}

function howItStands(settled: Settled): string {
  if (settled.outcome === "stuck") return `still half done. ${settled.reason}`;
  if (settled.outcome === "undone") return `now undone. Your own edits are kept. ${settled.reason ?? ""}`.trim();
  return "now finished.";
}
