import { changesBetween, type GitError, patchBetween } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import type { StepInput } from "./step.js";

/** The part of a patch that is about one file. */
export interface PatchSection {
  readonly path: string;
  readonly kind: "added" | "modified" | "deleted";
  readonly text: string;
}

/** A unit's whole change, file by file. */
export function patchOf({ kitchen, work }: StepInput): Effect.Effect<PatchSection[], GitError> {
  const { repository } = kitchen;
  const both = Effect.all(
    [changesBetween(repository, work.base, work.commit), patchBetween(repository, work.base, work.commit)],
    { concurrency: 2 },
  );
  return Effect.map(both, ([changes, patch]) => sectionsOf(changes, patch));
}

/** Both list the files in one order. Git prints a file that became a link, or the reverse, as two sections. */
export function sectionsOf(
  changes: Effect.Effect.Success<ReturnType<typeof changesBetween>>,
  patch: string,
): PatchSection[] {
  const texts = patch.split(/^(?=diff --git )/m);
  return changes.map(({ path, before, after }) => ({
    path,
    kind: !before ? "added" : after ? "modified" : "deleted",
    text: texts.splice(0, before && after && before.type !== after.type ? 2 : 1).join(""),
  }));
}

/** Whether a lockfile changed and no manifest did. It is then the only place where a swapped package would show. */
export function onlyRelocks({ kitchen, unit }: StepInput): boolean {
  const roles = (unit.evidence.audit?.files ?? []).map(kitchen.freeze.roleOf);
  return roles.includes("lockfile") && !roles.includes("manifest");
}
