import type { Example } from "@brunchkit/plan-contract";
import { type CommandResult, runCommand } from "@brunchkit/sandbox";
import { type Built, InfraError } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { complaintOf, ofBreakdown, sendBack } from "../failure.js";
import { epicsOf } from "../prober.js";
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

function run({ kitchen, work }: StepInput, example: Example, built: Built): Effect.Effect<boolean, InfraError> {
  const argv = example.run;
  const judged = ({ exitCode, stdout, stderr }: CommandResult): Effect.Effect<boolean> => {
    const { exit = 0, includes = "" } = example.expect;
    const passed = exitCode === exit && (stdout.includes(includes) || stderr.includes(includes));
    const message = `${example.id} ${passed ? "passed" : `failed with exit ${exitCode}; it expects ${JSON.stringify({ exit, includes })}`}`;
    return Effect.as(
      kitchen.onCommand({
        commit: work.commit,
        purpose: "example",
        argv,
        message,
        output: `${stdout}${stderr}`.slice(-6000),
      }),
      passed,
    );
  };
  return runCommand({ ...built, argv, timeoutMs: kitchen.settings.timeoutsMs.tests }).pipe(
    Effect.matchEffect({
      onSuccess: judged,
      // A program of the project's own may be one that the work was to make.
      onFailure: ({ program, message }) =>
        program.includes("/")
          ? judged({ exitCode: 127, stdout: "", stderr: message, truncated: false, timedOut: false }).pipe(
              Effect.as(false),
            )
          : new InfraError({ message: `The example "${example.id}" cannot be run. ${message}` }),
    }),
  );
}
