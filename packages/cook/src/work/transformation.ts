import type { GitError } from "@brunchkit/git-workspace";
import { briefAsWorked, isSettled, type Work } from "@brunchkit/run-state/internal";
import { type ChangedFile, type Freeze, openedPaths } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { diffWithMoves, movesBetween } from "../review/diff-with-moves.js";
import { followsOthers } from "../review/mechanical.js";
import type { StepInput } from "./step.js";

/** Whether a unit is a slice with no new behaviour, whose code writer may change old tests along with the code. */
export const isTransformation = ({ config, brief, work }: StepInput): boolean =>
  brief.kind === "slice" && (work.noTest !== undefined || config.briefs.get(brief.id)?.mustFail === false);

/** What a code writer's declarations come to, given what it has changed since the unit's tests. */
export function rightsAfter(
  input: StepInput,
  { changes, freeze }: { changes: readonly ChangedFile[]; freeze: Freeze },
): Effect.Effect<Pick<Work, "amendments" | "transformed">, GitError> {
  return Effect.gen(function* () {
    const { config, run, work } = input;
    const { declared = [], testFiles, merge } = work;
    if (declared.length === 0 && !work.transformed) return { amendments: work.amendments };
    // These are its test writer's, or a merge's. The code writer's own are worked out afresh.
    const given = work.amendments.filter(({ path }) => testFiles.includes(path) || merge?.conflicts.includes(path));
    if (!isTransformation(input)) return { amendments: given, transformed: undefined };

    const { repository } = config;
    const isCode = ({ path }: { path: string }): boolean => ["source", "test", "target"].includes(freeze.roleOf(path));
    const diff = declared.every(isCode) ? [] : yield* diffWithMoves(repository, work.tests, work.commit);
    const moves = yield* movesBetween(repository, work.tests, work.commit);
    const awaited = [...config.briefs.values()].flatMap((brief) => {
      const unit = run.units.get(brief.id);
      return isSettled(unit) ? [] : briefAsWorked(brief, unit).targets;
    });
    const opened = openedPaths({
      changes,
      moves,
      freeze,
      declared,
      isAwaited: (target) => awaited.includes(target),
      followsTheCode: (path) =>
        diff.some((file) => [file.path, file.from].includes(path) && followsOthers(file, diff.filter(isCode))),
    });
    // Once the work has been moved onto a later tip, what it changed in its own tests is a part of those.
    const absorbed = (work.transformed?.files ?? []).filter((path) => testFiles.includes(path));
    return {
      amendments: [...new Map([...given, ...opened.values()].map((each) => [each.path, each])).values()],
      transformed: {
        files: [...new Set([...opened.keys(), ...absorbed])],
        moves: moves.filter(({ from }) => opened.has(from)),
      },
    };
  });
}
