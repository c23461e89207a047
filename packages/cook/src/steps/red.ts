import type { Evidence } from "@brunchkit/run-state/internal";
import { auditChange, judgeEvasions, judgeRed } from "@brunchkit/verdict/internal";
import { evasionsBetween } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { ofBreakdown, ofProblems, ofViolations, rejectionOf, sendBack } from "../work/rejection.js";
import type { Step, StepInput } from "../work/step.js";
import { freezeWithOwnTests } from "../work/unit-freeze.js";
import { type Checking, Verifier } from "../work/verifier.js";
import {
  amendedPaths,
  commitTestsAlone,
  isOwnTest,
  keptTests,
  linksOf,
  manifestOf,
  targetsBefore,
} from "../work/work.js";
import { redEvidence } from "./prepare.js";

/** Audits the tests, and runs them without the code. */
export const red: Step<"red"> = (input) => {
  const { config, brief, work } = input;
  const refused = { outcome: "refused", commit: work.tests } as const;
  return Effect.gen(function* () {
    const { targets, mustFail, writes } = brief;
    if (work.withheld) {
      const sentBack = yield* sendBack(refused, rejectionOf("unsound-tests", work.withheld));
      return { ...sentBack, work: { ...work, withheld: undefined } };
    }
    const changes = yield* manifestOf(config, { from: work.base, to: work.tests, markers: true });
    const freeze = freezeWithOwnTests(input);
    const audited = auditChange({
      changes,
      links: yield* linksOf(config, work.tests, changes),
      freeze,
      writes,
      testFiles: work.testFiles,
      amended: amendedPaths(work),
    });
    const evasions = yield* evasionsBetween(config.repository, { freeze, from: work.base, to: work.tests });
    const violations = [...audited.violations, ...judgeEvasions(evasions, work.suppressions ?? []).violations];
    if (violations.length > 0) return yield* sendBack(refused, ofViolations("unsound-tests", violations));

    const run = yield* Verifier.runFiles({
      commit: work.tests,
      reference: work.base,
      files: targets,
      buildMayFail: true,
    });
    const before = yield* targetsBefore(input);
    const kept = keptTests(input, before);
    const reconfigures = writes.some((path) => ["manifest", "config"].includes(config.freeze.roleOf(path)));
    const verdict = judgeRed({ run, targets, mustFail, kept, before, amended: amendedPaths(work), reconfigures });
    if (verdict.problems.length > 0) {
      const kind = verdict.problems.some((problem) => problem.kind === "passes") ? "never-red" : "unsound-tests";
      return yield* sendBack(refused, ofProblems(kind, verdict.problems));
    }
    return {
      outcome: "ready",
      work: { ...work, seenAtRed: verdict.seen, excused: verdict.excused, notes: [] },
      evidence: brief.kind === "epic" ? yield* withoutItsSlices(input) : redEvidence(verdict, mustFail, "agent"),
    } as const;
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBack(refused, ofBreakdown("unsound-tests", breakdown))));
};

/** An epic's tests come after its code, and may pass at once. The run's base shows whether they can fail at all. */
function withoutItsSlices(input: StepInput): Checking<Evidence> {
  return Effect.gen(function* () {
    const { base } = input.config;
    const { targets } = input.brief;
    const paths = input.work.testFiles.filter((path) => isOwnTest(input, path));
    const commit = yield* commitTestsAlone(input, { onto: base, from: input.work.tests, paths });
    const run = yield* Verifier.runFiles({ commit, reference: base, files: targets, buildMayFail: true });
    const verdict = judgeRed({ run, targets, mustFail: true, kept: [] });
    return redEvidence(verdict, verdict.failures.length > 0, "agent");
  }).pipe(
    Effect.catchTag("Breakdown", () =>
      Effect.succeed<Evidence>({ red: { strength: "none", by: "agent", failures: [] } }),
    ),
  );
}
