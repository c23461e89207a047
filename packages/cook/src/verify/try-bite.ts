import type { FileFinding } from "@brunchkit/project/internal";
import { plural } from "@brunchkit/run-state/internal";
import { judgeBite } from "@brunchkit/verdict/internal";
import type { Checked } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { error, isAllowed, warning } from "./findings.js";
import type { Judging } from "./judging.js";
import type { Branch } from "./read-branch.js";
import type { Verification } from "./verification.js";

/** A person often counts on an old test for a part of a change, so a suite that is this quick is run whole. */
const QUICK_SUITE_MS = 30_000;

/** Runs tests against mutants of the branch's code. `targets` are its changed tests. */
export function tryBite(
  { base, commit, code }: Branch,
  { verifier, minKilled, allow, say }: Judging,
  given: { readonly targets: readonly string[] | "all"; readonly suiteMs: number },
): Checked<{ mutants: Verification["mutants"]; findings: FileFinding[] }> {
  if (code.length === 0)
    return Effect.succeed({ mutants: { tried: 0, killed: 0, survived: [], by: null }, findings: [] });
  return Effect.gen(function* () {
    const targets = given.suiteMs <= QUICK_SUITE_MS ? "all" : given.targets;
    yield* say(`Running ${targets === "all" ? "the suite" : "its tests"} against mutants of the changed lines.`);
    const isSource = (path: string): boolean => code.includes(path) && !isAllowed(path, allow);
    const bite = yield* verifier.checkMutants({ commit, reference: base, targets, isSource });
    const { tried, killed, survived } = bite;
    const weak = error("weak-tests", {
      message: `The tests kill ${killed} of ${plural(tried, "mutant")}, which is under ${minKilled}%.`,
      hint: "Add tests that fail on the mutants that survive. To leave a file out, pass --allow FILE.",
    });
    return {
      mutants: { tried, killed, survived, by: targets === "all" ? "suite" : "changed-tests" },
      findings: [
        ...(judgeBite(bite, minKilled) === "enough" ? [] : [weak]),
        ...bite.unloaded.map((file) =>
          warning("not-loaded", { file, message: "No test that was run loads this file." }),
        ),
        ...code
          .filter((file) => !isSource(file))
          .map((file) => warning("not-mutated", { file, message: "It was not mutated, because of --allow." })),
        ...bite.leftOut.map((message) => warning("not-mutated", { message })),
      ],
    };
  });
}
