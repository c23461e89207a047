import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import { readBlobs } from "@brunchkit/git-workspace/internal";
import { someOf, type Work } from "@brunchkit/run-state/internal";
import {
  assertionsOwed,
  type ChangedFile,
  findEvasions,
  type Freeze,
  languageOf,
  type Move,
  type Violation,
  weakenedTests,
  withRoles,
} from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { conflictsOf } from "./merge-sides.js";
import type { StepEffect, StepInput } from "./step.js";
import { isTransformation } from "./transformation.js";
import type { Verifier } from "./verifier.js";
import { putBack } from "./work.js";

/** How a transformation's writer has made the tests ask for less: fewer or looser assertions, or ones that it disarms. */
export function weakenedBy(input: StepInput, freeze: Freeze): Effect.Effect<Violation[], GitError, Verifier> {
  if (!isTransformation(input)) return Effect.succeed([]);
  return Effect.gen(function* () {
    const { config, work } = input;
    const { repository, projects } = config;
    const moves = work.transformed?.moves ?? [];
    const isTest = (path: string): boolean =>
      ["test", "target"].includes(freeze.roleOf(path)) || moves.some(({ to }) => to === path);
    const embeddedIn = (path: string): ((text: string) => string[]) | undefined => {
      const embedded = projectOf(projects, path)?.profile.toolchain.embeddedTests;
      return embedded?.inFile(path) && !isTest(path) ? embedded.of : undefined;
    };
    const holdsTests = ({ path }: { path: string }): boolean =>
      languageOf(path) !== undefined && (isTest(path) || embeddedIn(path) !== undefined);
    const testsIn = (path: string, text = ""): string => embeddedIn(path)?.(text).join("\n") ?? text;
    // What a test writer has since taken out of a file that conflicted no longer counts.
    const conflicts = (yield* conflictsOf(input)).filter(
      (conflict) => holdsTests(conflict) && !work.testFiles.includes(conflict.path),
    );
    const changes = (yield* changesBetween(repository, work.tests, work.commit)).filter(
      (change) => holdsTests(change) && !conflicts.some(({ path }) => path === change.path),
    );
    const sides = changes.flatMap(({ before, after }) => [before, after]);
    const texts = yield* readBlobs(
      repository,
      sides.flatMap((side) => (side?.type === "file" ? side.object : [])),
    );
    const files = [
      ...changes.map(({ path, before, after }): ChangedFile => ({
        path,
        kind: !before ? "added" : after ? "modified" : "deleted",
        type: "file",
        before: testsIn(path, texts.get(before?.object ?? "")),
        after: testsIn(path, texts.get(after?.object ?? "")),
      })),
      ...conflicts.map(({ path, ours, theirs, settled }): ChangedFile => ({
        path,
        kind: "modified",
        type: "file",
        before: `${testsIn(path, ours)}\n${testsIn(path, theirs)}`,
        after: testsIn(path, settled),
      })),
    ];
    const owed = new Map(
      conflicts.map((conflict) => [conflict.path, assertionsOwed(conflict, (text) => testsIn(conflict.path, text))]),
    );

    const asSource = withRoles(freeze, new Map(files.map(({ path }) => [path, "source"])));
    const disarmed = findEvasions(files, asSource)
      .filter(({ kind }) => kind === "assertions" || kind === "exit")
      .map(({ path, line, text }) => ({ path, message: `keeps tests from failing, at line ${line}: ${text}` }));
    return [...disarmed, ...weakenedTests(joinMoved(files, moves), owed)];
  });
}

/**
 * The work with the test files that its writer has weakened as they were. A dispute is about those, and only what a test
 * writer then takes out of them no longer counts.
 */
export function withWeakenedTestsBack(input: StepInput, freeze: Freeze): StepEffect<Work> {
  return Effect.gen(function* () {
    const { work } = input;
    const weaker = (yield* weakenedBy(input, freeze))
      .map(({ path }) => path)
      .filter((path) => freeze.roleOf(path) !== "source");
    if (weaker.length === 0) return work;
    const origins = (work.transformed?.moves ?? []).filter(({ to }) => weaker.includes(to)).map(({ from }) => from);
    const commit = yield* putBack(input, { commit: work.commit, from: work.tests, paths: [...weaker, ...origins] });
    const note = `The code writer had weakened these, so they were put back for the dispute: ${someOf(weaker, 20)}.`;
    return { ...work, commit, notes: [...work.notes, note] };
  });
}

/** A file that was moved is one file, under its new name. */
function joinMoved(files: readonly ChangedFile[], moves: readonly Move[]): ChangedFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const { from, to } of moves) {
    const moved = byPath.get(to);
    if (!moved) continue;
    byPath.set(to, { ...moved, before: byPath.get(from)?.before });
    byPath.delete(from);
  }
  return [...byPath.values()];
}
