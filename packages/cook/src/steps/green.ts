import type { Evidence } from "@brunchkit/run-state/internal";
import { judgeGreen } from "@brunchkit/verdict";
import { coversIn, type Problem, testLabel } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import { countedSuite } from "../work/counted-suite.js";
import { criteriaFor } from "../work/criteria.js";
import { targetsWithHeldBack, visibleProblems } from "../work/held-back.js";
import { ofProblems, sendBack, sendBackBroken } from "../work/rejection.js";
import type { Ended, Step, StepInput } from "../work/step.js";
import { checkSuiteWithMoves } from "../work/suite-with-moves.js";
import { isTransformation } from "../work/transformation.js";
import { withUndeclaredAmendments } from "../work/undeclared-amendments.js";
import { checkUntil } from "../work/until.js";
import { type Checking, Verifier } from "../work/verifier.js";
import { amendedPaths, deliveryCheck, expectedTests, keptTests, targetsBefore } from "../work/work.js";

/** Runs the unit's targets with its code. For the run itself that is every target, and the whole suite. */
export const green: Step<"green"> = (input) => {
  const { brief, unit, work } = input;
  return Effect.gen(function* () {
    const { problems, evidence } = yield* brief.kind === "run" ? finalCheck(input) : ownTargets(input);
    if (problems.length === 0) return yield* beyondTargets(input, evidence);
    // A target that did not load at red could hide a skip or a dropped test, which no code can put right.
    const didNotLoad = ({ file }: Problem): boolean =>
      unit.evidence.red?.strength === "load" || Boolean(work.heldBack?.includes(file));
    const hidden = brief.kind === "slice" && problems.every((problem) => isOfTheTests(problem) && didNotLoad(problem));
    return yield* sendBack(
      { outcome: hidden ? "failed-in-tests" : "failed", commit: work.commit },
      ofProblems("tests", problems),
    );
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};

/** Holds a transformation that has touched tests to the whole suite, and any unit to its `until` and its targets' old tests. */
function beyondTargets(input: StepInput, shown: Evidence): Checking<Ended<"passed" | "failed">> {
  return Effect.gen(function* () {
    const { unit, work } = input;
    const failed = { outcome: "failed", commit: work.commit } as const;
    // The merge queue holds any other change to every test by its name.
    const { audit, putBack } = unit.evidence;
    const touchesTests = [work.declared, work.amendments, audit?.unfrozen, putBack].some((paths) => paths?.length);
    const suite = isTransformation(input) && touchesTests ? yield* countedSuite(input) : undefined;
    if (suite?.problems.length) return yield* sendBack(failed, ofProblems("tests", suite.problems));
    const { rejection, until } = yield* checkUntil(input);
    if (rejection) return yield* sendBack(failed, rejection);

    const evidence = { ...shown, ...(suite?.count && { suite: suite.count }), ...(until.length > 0 && { until }) };
    if (!suite) {
      const amendments = yield* withUndeclaredAmendments(input);
      const hasAny = amendments.length + work.amendments.length > 0;
      return { outcome: "passed", evidence, ...(hasAny && { work: { ...work, amendments } }) };
    }
    const { files = [], moves = [] } = work.transformed ?? {};
    const transformed = { files: [...new Set([...files, ...suite.renamedIn])], moves };
    return { outcome: "passed", evidence, work: { ...work, transformed } };
  });
}

const isOfTheTests = ({ kind }: Problem): boolean => kind === "skipped" || kind === "missing" || kind === "no-tests";

interface Findings {
  readonly problems: readonly Problem[];
  readonly evidence: Evidence;
}

function ownTargets(input: StepInput): Checking<Findings> {
  return Effect.gen(function* () {
    const { work } = input;
    const targets = targetsWithHeldBack(input);
    const run = yield* Verifier.runFiles({ commit: work.commit, reference: work.base, files: targets });
    const before = yield* targetsBefore(input);
    const expected = [
      ...new Map(
        [...expectedTests(work), ...keptTests(input, before)].map((test) => [JSON.stringify(test), test]),
      ).values(),
    ];
    const problems = judgeGreen({ run, targets, expected, tolerated: work.excused, amended: amendedPaths(work) });
    // Held-back cases stay hidden for as long as the code writer has something else to go on.
    const visible = work.heldBackShown ? problems : visibleProblems(problems, work.heldBack);
    const passed = run.tests.filter(({ file, status }) => targets.includes(file) && status === "passed");
    const green = { passed: passed.length, tests: passed.slice(0, 5).map(({ name }) => name) };
    const covers = coversIn(run, { files: targets, criteria: criteriaFor(input), claims: work.claims ?? {}, before });
    return { problems: visible.length > 0 ? visible : problems, evidence: { green, covers } };
  });
}

/** Against the run's own base, so that nothing that slipped in between two landings is taken for an old failure. */
function finalCheck({ config, work, run }: StepInput): Checking<Findings> {
  return Effect.gen(function* () {
    const subject = { commit: work.commit, reference: config.base };
    const check = { ...deliveryCheck(config, run.units), ...subject, planned: config.targets };
    const { problems, passed } = yield* checkSuiteWithMoves(check);
    if (problems.length > 0) return { problems, evidence: {} };

    // A later unit may have renamed or dropped a test that was a criterion's evidence.
    const earlier = [...run.units.values()].flatMap(({ kind, status, evidence }) =>
      kind !== "run" && status === "done" ? (evidence.covers ?? []) : [],
    );
    const { tests } = yield* Verifier.runFiles({ ...subject, files: [...new Set(earlier.map(({ file }) => file))] });
    const passing = new Set(tests.filter(({ status }) => status === "passed").map(testLabel));
    return {
      problems,
      evidence: { green: { passed }, covers: earlier.filter((test) => passing.has(testLabel(test))) },
    };
  });
}
