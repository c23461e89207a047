import type { Example } from "@brunchkit/plan-contract/internal";
import type { Built, InfraError } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { rejectionOf, sendBack, sendBackBroken } from "../work/rejection.js";
import { runExample } from "../work/run-example.js";
import type { Step, StepInput } from "../work/step.js";
import { logCommand, Verifier } from "../work/verifier.js";
import { epicsOf } from "../work/work.js";

/** Runs the held-out examples. A writer is told which criteria failed, and nothing of an example or its output. */
export const examples: Step<"examples"> = (input) => {
  const { config, work } = input;
  const failed = { outcome: "failed", commit: work.commit } as const;
  return Effect.gen(function* () {
    const all = epicsOf(input).flatMap(({ id, examples: own }) => own.map((example) => ({ epic: id, example })));
    const { withBuilt } = yield* Verifier;
    const results = yield* withBuilt({ commit: work.commit, reference: work.base }, (built) =>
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
      const content = config.plan.spec?.criteria.find(({ id }) => id === criterion)?.content;
      return `A held-out example of ${criterion ?? `the epic "${epic}"`} fails, so the code is wrong for an input that the tests do not try.${content ? ` The criterion: ${content}` : ""}`;
    });
    const marks = wrong.map(({ id }) => id);
    return { ...(yield* sendBack(failed, rejectionOf("examples", [...new Set(items)], marks))), evidence };
  }).pipe(Effect.catchTag("Breakdown", (breakdown) => sendBackBroken(work, breakdown)));
};

const run = ({ config, work }: StepInput, example: Example, built: Built): Effect.Effect<boolean, InfraError> =>
  Effect.flatMap(runExample(example, built, config.settings.timeoutsMs.tests), ({ passed, ...said }) =>
    Effect.as(logCommand({ commit: work.commit, purpose: "example", argv: example.run, ...said }), passed),
  );
