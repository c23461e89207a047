import * as Effect from "effect/Effect";
import { ofGates, outcomeOf, sendBack, sendBackBroken } from "../work/rejection.js";
import type { Step } from "../work/step.js";
import { Verifier } from "../work/verifier.js";

/** Runs the project's gates. If all that they object to is in the unit's own tests, those go back to their writer. */
export const gates: Step<"gates"> = (input) => {
  const { config, brief, work } = input;
  const { commit } = work;
  return Effect.gen(function* () {
    const against =
      brief.kind === "run"
        ? { reference: config.base, scope: "delivery" as const }
        : { reference: work.merge ? config.base : work.base };
    const checks = yield* Verifier.checkGates({ commit, ...against });
    const evidence = { gates: checks.map(({ name, status }) => ({ name, status })) };
    const rejection = ofGates(checks);
    if (!rejection) return { outcome: "passed", evidence } as const;
    return { ...(yield* sendBack({ outcome: outcomeOf(input, rejection), commit }, rejection)), evidence };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};
