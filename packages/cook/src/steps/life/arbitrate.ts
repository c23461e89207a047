import * as Effect from "effect/Effect";
import { reviewerTurn } from "../../agents/reviewer-turn.js";
import { arbiterPrompt } from "../../prompts/arbiter.js";
import { backgroundOf } from "../../prompts/background.js";
import { describeFinding } from "../../report/wording.js";
import { complaintOf, sendBack } from "../failure.js";
import type { Step } from "../step.js";
import { restoreFrozen } from "./audit.js";

/** Asks a reviewer whether a disputed test is wrong. Only a blocker against the test thaws it. */
export const arbitrate: Step<"arbitrate"> = (input) =>
  Effect.gen(function* () {
    const { kitchen } = input;
    const { work, evidence } = yield* restoreFrozen(input);
    const dispute = work.dispute ?? "";
    const prompt = arbiterPrompt({ background: yield* backgroundOf(input), dispute });
    const blockers = (yield* reviewerTurn({ ...input, work }, { prompt, focus: "dispute" })).filter(
      ({ severity }) => severity === "blocker",
    );
    const [outcome, items] =
      blockers.length > 0
        ? ([
            "upheld",
            [`The code writer disputed a test, and a reviewer agreed: ${dispute}`, ...blockers.map(describeFinding)],
          ] as const)
        : ([
            "overruled",
            [`A reviewer read the dispute and found the tests right, so they stand: ${dispute}`],
          ] as const);
    return {
      ...(yield* sendBack(kitchen, { outcome, commit: work.commit }, complaintOf("dispute", items, [outcome]))),
      work,
      evidence,
    };
  });
