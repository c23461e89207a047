import { auditChange, putBackAfterCode } from "@brunchkit/verdict";
import { InfraError } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import { someOf } from "../../report/wording.js";
import type { Evidence, Work } from "../../run/step-result.js";
import { editedEmbeddedTests } from "../embedded-tests.js";
import { type Complaint, complaintOf, ofBreakdown, ofViolations, sendBack } from "../failure.js";
import type { Step, StepEffect, StepInput } from "../step.js";
import { amendedPaths, declaredPaths, keepAttempt, linksOf, manifestOf, putBack } from "../work.js";

/** Puts frozen paths back, and then judges the whole change by its manifest. */
export const audit: Step<"audit"> = (input) =>
  Effect.gen(function* () {
    const { kitchen, brief } = input;
    const { work: restored, evidence } = yield* restoreFrozen(input);
    const { withheld, ...work } = restored;
    const refuse = (complaint: Complaint): ReturnType<Step<"audit">> =>
      Effect.map(sendBack(kitchen, { outcome: "failed", commit: work.commit }, complaint), (ended) => ({
        ...ended,
        work,
        evidence,
      }));

    if (withheld) return yield* refuse(complaintOf("audit", withheld));
    const changes = yield* manifestOf(kitchen, { from: work.base, to: work.commit, markers: true });
    const { violations, ...found } = auditChange({
      changes,
      links: yield* linksOf(kitchen, work.commit, changes),
      freeze: kitchen.freeze,
      writes: yield* declaredPaths(input, changes),
      testFiles: work.testFiles,
      amended: amendedPaths(work),
      ownerOf:
        kitchen.plan.mode === "greenfield" && brief.kind === "slice" ? (path) => ownerOf(input, path) : undefined,
    });
    if (violations.length > 0) return yield* refuse(ofViolations("audit", violations));
    // With no failing test to turn green, nothing else would tell an idle or stopped agent from a finished one.
    if (brief.kind === "slice" && !brief.mustFail && !input.unit.accepted && (changes.length === 0 || work.cutShort)) {
      const why = work.cutShort ? "The turn ended early, so the work may be unfinished." : "Nothing was changed.";
      return yield* refuse(complaintOf("audit", [why]));
    }
    // A repair declares nothing, and may well change what the slices did.
    const undeclared =
      brief.kind === "slice" ? found.undeclared : found.undeclared.filter((path) => !ownerOf(input, path));
    const unfrozen = [...found.unfrozen, ...(yield* editedEmbeddedTests(kitchen, work))];

    const passed = (commit: string): Effect.Effect.Success<ReturnType<Step<"audit">>> => ({
      outcome: "passed",
      work: { ...work, commit, conflicts: [], relock: false },
      evidence: { ...evidence, audit: { ...found, undeclared, unfrozen, files: changes.map(({ path }) => path) } },
    });
    if (!work.relock) return passed(work.commit);
    return yield* kitchen.verifier.relock(work.commit).pipe(
      Effect.flatMap((tree) => keepAttempt(input, { tree, parents: [work.commit], what: "write the lockfile again" })),
      Effect.map(passed),
      Effect.catchTag("Breakdown", (breakdown) =>
        // If the tip's own manifests cannot be locked either, the registry is at fault and not the writer.
        kitchen.verifier.relock(work.base).pipe(
          Effect.catchTag("Breakdown", () => new InfraError({ message: breakdown.message })),
          Effect.zipRight(refuse(ofBreakdown("breakdown", breakdown))),
        ),
      ),
    );
  });

/** The unit's work with every frozen path as its tests have it, and a note for the writer if any was not. */
export function restoreFrozen(input: StepInput): StepEffect<{ work: Work; evidence: Evidence }> {
  return Effect.gen(function* () {
    const { kitchen, work } = input;
    const changes = yield* manifestOf(kitchen, { from: work.tests, to: work.commit });
    const paths = putBackAfterCode({
      changes,
      freeze: kitchen.freeze,
      writes: yield* declaredPaths(input, changes),
      testFiles: work.testFiles,
    });
    if (paths.length === 0) return { work, evidence: {} };
    const commit = yield* putBack(input, { commit: work.commit, from: work.tests, paths });
    return {
      work: {
        ...work,
        commit,
        notes: [...work.notes, `These are frozen, so your changes to them were undone: ${someOf(paths, 20)}.`],
      },
      evidence: { putBack: paths },
    };
  });
}

const ownerOf = ({ kitchen }: StepInput, path: string): string | undefined =>
  kitchen.plan.slices.find(({ writes }) => writes.some((declared) => `${path}/`.startsWith(`${declared}/`)))?.id;
