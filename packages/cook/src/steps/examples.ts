import * as Effect from "effect/Effect";
import { rejectionOf, sendBack, sendBackBroken } from "../work/rejection.js";
import { runExamples } from "../work/run-example.js";
import type { Step } from "../work/step.js";
import { epicsOf } from "../work/work.js";

/** Runs the held-out examples. A writer is told which criteria failed, and nothing of an example or its output. */
export const examples: Step<"examples"> = (input) => {
  const { config, work } = input;
  const failed = { outcome: "failed", commit: work.commit } as const;
  return Effect.gen(function* () {
    const subject = { commit: work.commit, reference: work.base };
    const ran = yield* runExamples(epicsOf(input), subject, config.settings.timeoutsMs.tests);
    const results = ran.map(({ epic, example: { id, criterion }, passed }) => ({ epic, id, criterion, passed }));
    const evidence = { examples: results };
    const wrong = results.filter(({ passed }) => !passed);
    if (wrong.length === 0) return { outcome: "passed", evidence } as const;

    const items = wrong.map(({ epic, criterion }) => {
      const content = config.plan.spec?.criteria.find(({ id }) => id === criterion)?.content;
      return `A held-out example of ${criterion ?? `the epic "${epic}"`} fails, so the code is wrong for an input that the tests do not try.${content ? ` The criterion: ${content}` : ""}`;
    });
    const marks = wrong.map(({ id }) => id);
    return { ...(yield* sendBack(failed, rejectionOf("examples", [...new Set(items)], marks))), evidence };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};
