import { overlay, writeCommit } from "@brunchkit/git-workspace/internal";
import { someOf } from "@brunchkit/run-state/internal";
import { type Amendment, testLabel } from "@brunchkit/verdict/internal";
import * as Effect from "effect/Effect";
import type { StepInput } from "./step.js";
import { type Checking, Verifier } from "./verifier.js";
import { targetsBefore } from "./work.js";

const UNDECLARED = "No writer declared this. As they were, these old tests fail with the new code:";

/**
 * A unit's amendments, with one for each old target whose earlier form does not pass with the new code. Adding to a target
 * takes no amendment, but an added line can disarm an old test as well as a removed one can.
 */
export function withUndeclaredAmendments(input: StepInput): Checking<readonly Amendment[]> {
  return Effect.gen(function* () {
    const { config, brief, unit, work } = input;
    const { repository, freeze } = config;
    const declared = work.amendments.filter(({ reason }) => !reason.startsWith(UNDECLARED));
    const grown = brief.targets.filter(
      (target) =>
        work.testFiles.includes(target) &&
        unit.evidence.audit?.unfrozen.includes(target) &&
        !declared.some(({ path }) => path === target),
    );
    if (grown.length === 0) return declared;

    const paths = work.testFiles.filter((path) => !["manifest", "lockfile"].includes(freeze.roleOf(path)));
    const tree = yield* overlay(repository, { onto: work.commit, from: work.base, paths });
    const message = `${brief.id}: the code with the old tests\n`;
    const commit = yield* writeCommit(repository, { tree, parents: [work.commit], message });
    const stillPassing = yield* Verifier.runFiles({ commit, reference: work.base, files: grown }).pipe(
      Effect.map(({ tests }) => new Set(tests.filter(({ status }) => status === "passed").map(testLabel))),
      // The old tests no longer build, or they hang.
      Effect.catchTag("Breakdown", () => Effect.succeed(new Set<string>())),
    );
    const broken = (yield* targetsBefore(input)).tests.filter(
      (test) => test.status === "passed" && !stillPassing.has(testLabel(test)),
    );
    const undeclared = grown.flatMap((path) => {
      const names = broken.filter(({ file }) => file === path).map(({ name }) => name);
      return names.length > 0 ? { path, reason: `${UNDECLARED} ${someOf(names, 10)}.` } : [];
    });
    return [...declared, ...undeclared];
  });
}
