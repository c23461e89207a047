import * as Effect from "effect/Effect";
import { ofBreakdown, ofGates, outcomeOf, sendBack } from "../failure.js";
import type { Step } from "../step.js";

/** Runs the project's gates. If all that they object to is in the unit's own tests, those go back to their writer. */
export const gates: Step<"gates"> = (input) => {
  const { kitchen, brief, work } = input;
  const { commit } = work;
  return Effect.gen(function* () {
    const reference = brief.kind === "run" ? kitchen.base : work.base;
    const checks = yield* kitchen.verifier.checkGates({
      commit,
      reference,
      scope: brief.kind === "run" ? "delivery" : undefined,
    });
    const evidence = { gates: checks.map(({ name, status }) => ({ name, status })) };
    const complaint = ofGates(checks);
    if (!complaint) return { outcome: "passed", evidence } as const;
    return { ...(yield* sendBack(kitchen, { outcome: outcomeOf(input, complaint), commit }, complaint)), evidence };
  }).pipe(
    Effect.catchTag("Breakdown", (breakdown) =>
      sendBack(kitchen, { outcome: "failed", commit }, ofBreakdown("breakdown", breakdown)),
    ),
  );
};
