import { firstLine } from "@brunchkit/run-state/internal";
import { Journal } from "@brunchkit/run-store/internal";
import * as Effect from "effect/Effect";
import { checkMessage } from "../commits/check-message.js";
import { ofGates, outcomeOf, type Rejection, sendBack, sendBackBroken } from "../work/rejection.js";
import type { Step } from "../work/step.js";
import { Verifier } from "../work/verifier.js";

/**
 * Runs the project's gates, hooks and formatters, and settles the commit message. If all that they object to is in the
 * unit's own tests, those go back to their writer.
 */
export const gates: Step<"gates"> = (input) => {
  const { config, brief, work } = input;
  const { commit } = work;
  return Effect.gen(function* () {
    const reference = brief.kind === "run" || work.merge ? config.base : work.base;
    const own = yield* Verifier.checkGates({ commit, reference, scope: brief.kind === "run" ? "delivery" : undefined });
    const staged = yield* Verifier.checkStaged({ commit, reference });
    for (const { name, status, output, unrunnable } of staged)
      if (status === "unverified") yield* Journal.warn(whyUnverified(name, { output, unrunnable }));
    const message = yield* checkMessage(input);

    const checks = [...own, ...staged];
    const found = {
      evidence: { gates: [...checks.map(({ name, status }) => ({ name, status })), ...message.gates] },
      ...(message.text !== work.checkedMessage && { work: { ...work, checkedMessage: message.text } }),
    };
    const rejection = together(ofGates(checks), message.rejection);
    if (!rejection) return { outcome: "passed", ...found } as const;
    return { ...(yield* sendBack({ outcome: outcomeOf(input, rejection), commit }, rejection)), ...found };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};

const whyUnverified = (name: string, { output, unrunnable }: { output: string; unrunnable: boolean }): string =>
  unrunnable
    ? `The gate "${name}" was not run, as it lacks a program or the network, or does not end: ${firstLine(output)}`
    : `The gate "${name}" fails without the change too, in words that cannot be compared, so it is unverified.`;

/** One turn can put both right. The code writer follows the test writer, so the files alone decide who is first. */
const together = (ofFiles: Rejection | undefined, ofMessage: Rejection | undefined): Rejection | undefined =>
  ofFiles && ofMessage
    ? { ...ofFiles, detail: `${ofFiles.detail}\n${ofMessage.detail}`, marks: [...ofFiles.marks, ...ofMessage.marks] }
    : (ofFiles ?? ofMessage);
