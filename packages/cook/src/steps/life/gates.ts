import * as Effect from "effect/Effect";
import { ofBreakdown, ofGates, sendBack } from "../failure.js";
import type { Step } from "../step.js";

/** Runs the project's gates. If all that they object to is in the unit's own tests, those go back to their writer. */
export const gates: Step<"gates"> = ({ kitchen, brief, work }) =>
  Effect.gen(function* () {
    const { commit } = work;
    const checks = yield* kitchen.verifier.checkGates({
      commit,
      reference: brief.kind === "run" ? kitchen.base : work.base,
    });
    const evidence = { gates: checks.map(({ name, status }) => ({ name, status })) };
    const complaint = ofGates(checks);
    if (!complaint) return { outcome: "passed", evidence } as const;

    const isOwnTest = (file: string): boolean =>
      brief.targets.includes(file) || (work.testFiles.includes(file) && kitchen.freeze.roleOf(file) !== "manifest");
    const inTests = checks.every(
      (check) =>
        check.status !== "failed" ||
        (check.diagnostics.length > 0 && check.diagnostics.every(({ file }) => isOwnTest(file))),
    );
    return {
      ...(yield* sendBack(kitchen, { outcome: inTests ? "failed-in-tests" : "failed", commit }, complaint)),
      evidence,
    };
  }).pipe(
    Effect.catchTag("Breakdown", (breakdown) =>
      sendBack(kitchen, { outcome: "failed", commit: work.commit }, ofBreakdown("breakdown", breakdown)),
    ),
  );
