import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import { judgeTestCount, type Problem, type TestCount, testsOfMerge } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { ancestorOf } from "./merge-sides.js";
import type { StepInput } from "./step.js";
import { checkSuiteWithMoves, movesInRun } from "./suite-with-moves.js";
import { type Checking, Verifier } from "./verifier.js";

/** What a transformation's suite showed. `renamedIn` are the files whose tests now have other names or places. */
export interface CountedSuite {
  readonly problems: readonly Problem[];
  readonly count?: TestCount;
  readonly renamedIn: readonly string[];
}

/** Runs the whole suite on a transformation that has touched tests. Nothing new may fail, and there must be no fewer. */
export function countedSuite(input: StepInput): Checking<CountedSuite> {
  return Effect.gen(function* () {
    const { config, run, work } = input;
    const subject = { commit: work.commit, reference: work.merge ? config.base : work.base };
    // The count answers for tests that are gone, so this check need not.
    const { tests } = yield* suiteOn(subject.reference);
    const { problems } = yield* checkSuiteWithMoves({
      ...subject,
      targets: [],
      strict: [],
      expected: [],
      amended: [...new Set(tests.map(({ file }) => file))],
      planned: config.targets,
      moves: movesInRun(run.units),
      confirm: true,
    });
    if (problems.length > 0) return { problems, renamedIn: [] };
    const after = yield* Verifier.runSuite(subject);
    const verdict = judgeTestCount(yield* testsBefore(input), after);
    if (work.merge || work.testFiles.length === 0) return verdict;
    // What a test writer dropped is no fault, but the reviewer and the reader must hear of it.
    return { ...verdict, count: judgeTestCount(yield* suiteOn(work.base), after).count };
  });
}

const suiteOn = (commit: string): Checking<TestRun> => Verifier.runSuite({ commit, reference: commit });

/** The tests that the code writer was given. A test writer's files count as it left them. */
function testsBefore({ config, work }: StepInput): Checking<Pick<TestRun, "tests" | "faults">> {
  return Effect.gen(function* () {
    const { merge, testFiles } = work;
    if (merge) {
      const ancestor = yield* suiteOn(yield* ancestorOf(config, merge));
      return testsOfMerge({ ancestor, ours: yield* suiteOn(merge.ours), theirs: yield* suiteOn(merge.theirs) });
    }
    const onBase = yield* suiteOn(work.base);
    if (testFiles.length === 0) return onBase;
    const written = yield* Verifier.runSuite({ commit: work.tests, reference: work.base, buildMayFail: true });
    const isWritten = ({ file }: { file: string }): boolean => testFiles.includes(file);
    return {
      tests: [...onBase.tests.filter((test) => !isWritten(test)), ...written.tests.filter(isWritten)],
      faults: [...onBase.faults, ...written.faults.filter(isWritten)],
    };
  });
}
