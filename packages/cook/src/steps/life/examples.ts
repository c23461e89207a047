import type { Example } from "@brunchkit/plan-contract";
import type { Built, InfraError } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { complaintOf, ofBreakdown, sendBack } from "../failure.js";
import { epicsOf } from "../prober.js";
import { runExample } from "../run-example.js";
import type { Step, StepInput } from "../step.js";

/** Runs the held-out examples. A writer is told which criteria failed, and nothing of an example or its output. */
export const examples: Step<"examples"> = (input) => {
  const { kitchen, work } = input;
  const failed = { outcome: "failed", commit: work.commit } as const;
  return Effect.gen(function* () {
    const all = epicsOf(input).flatMap(({ id, examples: own }) => own.map((example) => ({ epic: id, example })));
    const results = yield* kitchen.verifier.withBuilt({ commit: work.commit, reference: work.base }, (built) =>
      Effect.either(
        Effect.forEach(all, ({ epic, example }) =>
          Effect.map(run(input, example, built), (passed) => ({
            epic,
            id: example.id,
            criterion: example.criterion,
            passed,
          })),
        ),
      ),
    );
    if (Either.isLeft(results)) return yield* results.left;
    const evidence = { examples: results.right };
    const wrong = results.right.filter(({ passed }) => !passed);
    if (wrong.length === 0) return { outcome: "passed", evidence } as const;

    const items = wrong.map(({ epic, criterion }) => {
      const content = kitchen.plan.spec?.criteria.find(({ id }) => id === criterion)?.content;
      return `A held-out example of ${criterion ?? `the epic "${epic}"`} fails, so the code is wrong for an input that the tests do not try.${content ? ` The criterion: ${content}` : ""}`;
    });
    return {
      ...(yield* sendBack(
        kitchen,
        failed,
        complaintOf(
          "examples",
          [...new Set(items)],
          wrong.map(({ id }) => id),
        ),
      )),
      evidence,
    };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBack(kitchen, failed, ofBreakdown("breakdown", breakdown))));
};

const run = ({ kitchen, work }: StepInput, example: Example, built: Built): Effect.Effect<boolean, InfraError> =>
  Effect.flatMap(runExample(example, built, kitchen.settings.timeoutsMs.tests), ({ passed, ...said }) =>
    Effect.as(kitchen.onCommand({ commit: work.commit, purpose: "example", argv: example.run, ...said }), passed),
  );
