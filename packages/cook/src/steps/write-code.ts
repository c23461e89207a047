import * as Effect from "effect/Effect";
import { DISPUTE, textIn } from "../agents/results.js";
import { SUPPRESS, suppressionsAfter } from "../agents/suppress.js";
import { writerTurn } from "../agents/writer-turn.js";
import { backgroundOf } from "../prompts/background.js";
import { codeWriterPrompt } from "../prompts/code-writer.js";
import type { Step } from "../work/step.js";

/** Has an agent write the unit's code, with the evidence from the last failure that was the code's. */
export const writeCode: Step<"write-code"> = (input) =>
  Effect.gen(function* () {
    const { unit, work } = input;
    // The user has said that the code is there. A writer is called only if the checks find otherwise.
    const isGiven = unit.round.answer?.kind === "accept" || unit.round.answer?.kind === "fix";
    if (isGiven && !unit.round.outcomes.some(({ step }) => step === "audit"))
      return { outcome: "written", idle: true } as const;
    const failure = unit.failures.findLast(({ kind }) => kind !== "never-red" && kind !== "unsound-tests");
    const prompt = codeWriterPrompt({
      background: yield* backgroundOf(input),
      failure,
      notes: work.notes,
      red: unit.evidence.red?.failures ?? [],
    });
    const { halt, commit, notes, cutShort, withheld, result } = yield* writerTurn(input, {
      role: "code-writer",
      step: "write-code",
      prompt,
      tools: [DISPUTE, SUPPRESS],
    });
    const dispute = textIn(result, "dispute");
    const next = { ...work, commit, notes, cutShort, withheld, dispute, suppressions: suppressionsAfter(work, result) };
    return halt
      ? { outcome: "halt", halt, work: next }
      : { outcome: dispute === undefined ? "written" : "disputed", work: next };
  });
