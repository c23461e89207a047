import { auditChange, judgeEvasions, judgeRed } from "@brunchkit/verdict/internal";
import { evasionsBetween } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { targetsWithHeldBack, visibleProblems } from "../work/held-back.js";
import { ofBreakdown, ofProblems, ofViolations, rejectionOf, sendBack } from "../work/rejection.js";
import type { Step } from "../work/step.js";
import { freezeWithOwnTests } from "../work/unit-freeze.js";
import { Verifier } from "../work/verifier.js";
import { amendedPaths, keptTests, linksOf, manifestOf, targetsBefore } from "../work/work.js";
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
      files: targetsWithHeldBack(input),
      buildMayFail: true,
    });
    const before = yield* targetsBefore(input);
    const kept = keptTests(input, before);
    const reconfigures = writes.some((path) => ["manifest", "config"].includes(config.freeze.roleOf(path)));
    const verdict = judgeRed({ run, targets, mustFail, kept, before, amended: amendedPaths(work), reconfigures });
    // Held-back cases need only be sound. How they fail is no evidence, since that is shown to the code writer.
    const heldBack = judgeRed({ run, targets: work.heldBack ?? [], mustFail: false, kept: [], reconfigures });
    const problems = [...verdict.problems, ...heldBack.problems.filter(({ file }) => file !== "")];
    if (problems.length > 0) {
      const kind = problems.some((problem) => problem.kind === "passes") ? "never-red" : "unsound-tests";
      return yield* sendBack(refused, ofProblems(kind, problems));
    }
    return {
      outcome: "ready",
      work: { ...work, seenAtRed: [...verdict.seen, ...heldBack.seen], excused: verdict.excused, notes: [] },
      evidence: redEvidence(
        { ...verdict, failures: visibleProblems(verdict.failures, work.heldBack) },
        mustFail,
        "agent",
      ),
    } as const;
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBack(refused, ofBreakdown("unsound-tests", breakdown))));
};
