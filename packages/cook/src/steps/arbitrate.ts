import { describeFinding } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import { reviewerTurn } from "../agents/reviewer-turn.js";
import { arbiterPrompt } from "../prompts/arbiter.js";
import { backgroundOf } from "../prompts/background.js";
import { rejectionOf, sendBack } from "../work/rejection.js";
import type { Step } from "../work/step.js";
import { restoreFrozen } from "./audit.js";

/** Asks a reviewer whether a disputed test is wrong. Only a blocker against the test thaws it. */
export const arbitrate: Step<"arbitrate"> = (input) =>
  Effect.gen(function* () {
    const { work, evidence } = yield* restoreFrozen(input);
    const dispute = work.dispute ?? "";
    const prompt = arbiterPrompt({ background: yield* backgroundOf(input), dispute });
    const blockers = (yield* reviewerTurn({ ...input, work }, { prompt, focus: "dispute" })).filter(
      ({ severity }) => severity === "blocker",
    );
    const outcome = blockers.length > 0 ? "upheld" : "overruled";
    const items =
      outcome === "upheld"
        ? [`The code writer disputed a test, and a reviewer agreed: ${dispute}`, ...blockers.map(describeFinding)]
        : [`A reviewer read the dispute and found the tests right, so they stand: ${dispute}`];
    const sentBack = yield* sendBack({ outcome, commit: work.commit }, rejectionOf("dispute", items, [outcome]));
    return { ...sentBack, work, evidence };
  });
