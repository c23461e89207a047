import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import type { CookError } from "@brunchkit/project/internal";
import { openMoves, type Settled, settleMove } from "@brunchkit/promotion/internal";
import { holdRun } from "@brunchkit/run-store/internal";
import { isHeld } from "@brunchkit/state-folder/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

/** How a landing that had been cut off was ended. */
export type EndedLanding = Settled & { readonly runId: string; readonly onto: string | undefined };

/**
 * Ends each landing in a checkout whose process died. The caller holds the run in `folder`, and any other is held
 * meanwhile. With `onto`, a landing on another branch is undone rather than finished.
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
      ended.push({ ...settled, runId: owner, onto: branch });
    }
    return ended;
  });
}

/** Says what became of one, unless it had changed nothing. */
export function describeEnded({ runId, onto, ...settled }: EndedLanding): string | undefined {
  const landing = `A landing of the run ${runId} on ${onto} had been cut off`;
  switch (settled.outcome) {
    case "not-begun":
      return undefined;
    case "finished":
      return `${landing}, and is now finished.`;
    case "undone":
      return `${landing}, and is now undone. Your own edits are kept. ${settled.reason ?? ""}`.trim();
    case "stuck":
      return `${landing}, and is still half done. ${settled.reason}`;
  }
}
