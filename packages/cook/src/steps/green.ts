import { judgeGreen } from "@brunchkit/verdict";
import type { Problem } from "@brunchkit/verdict/internal";
import type { SuiteVerdict } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { ofProblems, sendBack, sendBackBroken } from "../work/rejection.js";
import type { Step, StepInput } from "../work/step.js";
import { type Checking, Verifier } from "../work/verifier.js";
import { amendedPaths, deliveryCheck, keptTests, targetsBefore } from "../work/work.js";

/** Runs the unit's targets with its code. For the run itself that is every target, and the whole suite. */
export const green: Step<"green"> = (input) => {
  const { brief, unit, work } = input;
  return Effect.gen(function* () {
    const { problems, ...evidence } = yield* brief.kind === "run" ? finalCheck(input) : ownTargets(input);
    if (problems.length === 0) return { outcome: "passed", evidence: { green: evidence } } as const;
    // A target that did not load at red could hide a skip or a dropped test, which no code can put right.
    const hidden = brief.kind === "slice" && unit.evidence.red?.strength === "load" && problems.every(isOfTheTests);
    return yield* sendBack(
      { outcome: hidden ? "failed-in-tests" : "failed", commit: work.commit },
      ofProblems("tests", problems),
    );
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};

const isOfTheTests = ({ kind }: Problem): boolean => kind === "skipped" || kind === "missing" || kind === "no-tests";

function ownTargets(input: StepInput): Checking<Omit<SuiteVerdict, "excused"> & { tests: string[] }> {
  return Effect.gen(function* () {
    const { work } = input;
    const { targets } = input.brief;
    const run = yield* Verifier.runFiles({ commit: work.commit, reference: work.base, files: targets });
    const expected = [
      ...new Map(
        [...work.seenAtRed, ...keptTests(input, yield* targetsBefore(input))].map((test) => [
          JSON.stringify(test),
          test,
        ]),
      ).values(),
    ];
    const names = run.tests
      .filter(({ file, status }) => targets.includes(file) && status === "passed")
      .map(({ name }) => name);
    const problems = judgeGreen({ run, targets, expected, tolerated: work.excused, amended: amendedPaths(work) });
    return { problems, passed: names.length, tests: names.slice(0, 5) };
  });
}

/** Against the run's own base, so that nothing that slipped in between two landings is taken for an old failure. */
function finalCheck({ config, work, run }: StepInput): Checking<Omit<SuiteVerdict, "excused">> {
  const check = {
    ...deliveryCheck(config, run.units),
    commit: work.commit,
    reference: config.base,
    planned: config.targets,
  };
  return Effect.map(Verifier.checkSuite(check), ({ problems, passed }) => ({ problems, passed }));
}
