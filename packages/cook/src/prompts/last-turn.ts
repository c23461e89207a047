import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import type { Failure } from "../run/step-result.js";

/** Why a writer has been called again. Nothing, on a first attempt. */
export const lastTurn = (failure: Failure | undefined, notes: readonly string[]): string | undefined =>
  failure &&
  paragraphs(
    "# Why you are called",
    "The work so far is in your folder. It was sent back:",
    data("failure", failure.detail),
    failure.kind === "conflict" &&
      "Other work landed first, and has been merged into your folder. Resolve each conflict so that both sides' intent survives, and leave no markers. " +
        "A file with no markers was deleted or is binary on one side: check that what is there is right. Lockfiles are written again for you.",
    notes.length > 0 && data("notes on the last turn", bullets(notes)),
  );
