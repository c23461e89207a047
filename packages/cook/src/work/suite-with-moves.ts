import type { RunState } from "@brunchkit/run-state/internal";
import { failuresOf, type Move, type Problem } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { type Checking, Verifier } from "./verifier.js";

/** A check of the whole suite, and the files of tests that transformations have moved. */
export type CheckWithMoves = Parameters<typeof Verifier.checkSuite>[0] & { readonly moves: readonly Move[] };

type SuiteVerdict = Effect.Effect.Success<ReturnType<typeof Verifier.checkSuite>>;

/** Checks the suite. A target that was moved is looked for where it went, and an old failure that was moved stays old. */
export function checkSuiteWithMoves({ moves, ...check }: CheckWithMoves): Checking<SuiteVerdict> {
  if (moves.length === 0) return Verifier.checkSuite(check);
  return Effect.gen(function* () {
    const { entries } = yield* Verifier.view(check.commit);
    const placeOf = (file: string, left: readonly Move[] = moves): string => {
      const onward = entries.has(file) ? [] : left.filter(({ from }) => from === file);
      const rest = left.filter((move) => !onward.includes(move));
      return onward.map(({ to }) => placeOf(to, rest)).find((place) => entries.has(place)) ?? file;
    };
    const verdict = yield* Verifier.checkSuite({
      ...check,
      targets: [...new Set(check.targets.map((file) => placeOf(file)))],
      tolerated: (check.tolerated ?? []).map((test) => ({ ...test, file: placeOf(test.file) })),
    });
    if (verdict.problems.length === 0) return verdict;

    const before = yield* Verifier.runSuite({ commit: check.reference, reference: check.reference });
    const moved = failuresOf(before).filter(({ file }) => placeOf(file) !== file);
    const isOld = ({ kind, file, name }: Problem): boolean =>
      moved.some((old) => old.kind === kind && old.name === name && placeOf(old.file) === file);
    return { ...verdict, problems: verdict.problems.filter((problem) => !isOld(problem)) };
  });
}

/** The files of tests that the units of a run have moved. */
export const movesInRun = (units: RunState["units"]): Move[] =>
  [...units.values()].flatMap(({ status, work }) => (status === "skipped" ? [] : (work?.transformed?.moves ?? [])));
