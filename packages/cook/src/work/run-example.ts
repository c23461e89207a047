import type { Epic } from "@brunchkit/plan-contract";
import type { Example } from "@brunchkit/plan-contract/internal";
import { runCommand } from "@brunchkit/sandbox";
import { type Built, InfraError, type Subject } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { type Checking, logCommand, Verifier } from "./verifier.js";

/** What came of an example. Its message and output are for the user, and never for an agent. */
interface ExampleRun {
  readonly passed: boolean;
  readonly message: string;
  readonly output: string;
}

type Result = ExampleRun & { readonly epic: string; readonly example: Example };

/** Runs and records the examples of some epics, in one clean worktree that has been set up and built. */
export function runExamples(epics: readonly Epic[], subject: Subject, timeoutMs: number): Checking<Result[]> {
  const runAll = (built: Built): Effect.Effect<Result[], InfraError> =>
    Effect.gen(function* () {
      const results: Result[] = [];
      for (const { id: epic, examples } of epics)
        for (const example of examples) {
          const { passed, ...said } = yield* runExample(example, built, timeoutMs);
          yield* logCommand({ commit: subject.commit, purpose: "example", argv: example.run, ...said });
          results.push({ epic, example, passed, ...said });
        }
      return results;
    });
  return Effect.flatMap(Verifier, ({ withBuilt }) =>
    Effect.flatten(withBuilt(subject, (built) => Effect.either(runAll(built)))),
  );
}

function runExample(
  { id, run: argv, expect }: Example,
  built: Built,
  timeoutMs: number,
): Effect.Effect<ExampleRun, InfraError> {
  const { exit = 0, includes = "" } = expect;
  const failed = (how: string, output: string): ExampleRun => ({
    passed: false,
    message: `${id} ${how}, and expects ${JSON.stringify({ exit, includes })}`,
    output,
  });
  return Effect.matchEffect(runCommand({ ...built, argv, timeoutMs }), {
    onSuccess: ({ exitCode, stdout, stderr }) => {
      const output = built.mask(`${stdout}${stderr}`).slice(-6000);
      const passed = exitCode === exit && (stdout.includes(includes) || stderr.includes(includes));
      return Effect.succeed(
        passed ? { passed, message: `${id} passed`, output } : failed(`ended with exit ${exitCode}`, output),
      );
    },
    // A program of the project's own may be one that the work was to make.
    onFailure: ({ program, message }) =>
      program.includes("/")
        ? Effect.succeed(failed("could not start", message))
        : new InfraError({ message: `The example "${id}" cannot be run. ${message}` }),
  });
}
