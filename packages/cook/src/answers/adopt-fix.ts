import path from "node:path";
import { changesBetween, isAncestor, mergeCommits, openPool, overlay, writeCommit } from "@brunchkit/git-workspace";
import { InfraError } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import { deliveredCopies } from "../run/delivered-copies.js";
import type { Work } from "../run/step-result.js";
import type { StepEffect, StepInput } from "../steps/step.js";
import { isOwnTest, keepAttempt, workOn } from "../steps/work.js";

/**
 * Makes a user's commit the unit's work, on the current tip. It may be built on the unit's last attempt, on the partial
 * branch or on the run's base. The unit keeps its tests, but for those that the user changed.
 */
export function adoptFix(input: StepInput, fix: string): StepEffect<Work> {
  return Effect.gen(function* () {
    const { kitchen, brief, work } = input;
    const { repository, recorder, queue, folder } = kitchen;
    const tip = queue.tip();
    // A delivered branch is a copy of what landed, so git would not know that the two have any of it in common.
    const copied = (yield* deliveredCopies(repository, recorder.state.started, { commit: fix, tip })).at(-1);
    const isOnAttempt = yield* isAncestor(repository, work.commit, fix);
    const theirs =
      copied && !isOnAttempt
        ? yield* writeCommit(repository, { tree: fix, parents: [copied.original], message: "The user's fix\n" })
        : fix;
    const pool = yield* openPool(repository, { folder: path.join(folder, `fix-${fix.slice(0, 12)}-${brief.id}`) });
    const merged = yield* mergeCommits(yield* pool.lease(tip), tip, theirs);
    if (merged.conflicts.length > 0) {
      const message = `Your fix conflicts with what has landed, in ${merged.conflicts.join(", ")}. Build it on the partial branch, and answer again.`;
      return yield* new InfraError({ message });
    }
    const changed = (yield* changesBetween(repository, tip, merged.tree)).map((change) => change.path);
    const untouched = work.testFiles.filter((file) => isOwnTest(input, file) && !changed.includes(file));
    const tree = yield* overlay(repository, { onto: merged.tree, from: work.tests, paths: untouched });
    const isNewTest = (file: string): boolean => kitchen.freeze.roleOf(file) === "test" && !onTip.has(file);
    const onTip = (yield* kitchen.verifier.view(tip)).entries;
    const edited = changed.filter(
      (file) =>
        ["test", "config", "protected"].includes(kitchen.freeze.roleOf(file)) &&
        !isNewTest(file) &&
        !isOwnTest(input, file),
    );
    const paths = [
      ...untouched,
      ...edited,
      ...changed.filter(
        (file) =>
          isOwnTest(input, file) ||
          isNewTest(file) ||
          kitchen.freeze.roleOf(file) === "manifest" ||
          kitchen.freeze.roleOf(file) === "lockfile",
      ),
    ];
    const testsTree = yield* overlay(repository, { onto: tip, from: tree, paths });
    const tests = yield* writeCommit(repository, {
      tree: testsTree,
      parents: [tip],
      message: `${brief.id}: tests alone\n`,
    });
    const commit = yield* keepAttempt(input, { tree, parents: [work.commit, tests], what: "the user's fix" });
    const testFiles = (yield* changesBetween(repository, tip, tests)).map((change) => change.path);
    const amendments = [
      ...work.amendments,
      ...edited.map((file) => ({ path: file, reason: "The user's fix changes it." })),
    ];
    return {
      ...workOn(tip),
      tests,
      commit,
      testFiles,
      amendments: amendments.filter((each) => testFiles.includes(each.path)),
    };
  }).pipe(Effect.scoped);
}
