import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import { readBlobs } from "@brunchkit/git-workspace/internal";
import { briefAsWorked, isSettled, type Work } from "@brunchkit/run-state/internal";
import {
  type ChangedFile,
  findEvasions,
  type Freeze,
  languageOf,
  type Move,
  openedPaths,
  type Violation,
  weakenedTests,
  withRoles,
} from "@brunchkit/verdict/internal";
import { projectOf } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { diffWithMoves, movesBetween } from "../review/diff-with-moves.js";
import { followsOthers } from "../review/mechanical.js";
import type { StepInput } from "./step.js";

/** Whether a unit is a slice with no new behaviour, whose code writer may change old tests along with the code. */
export const isTransformation = ({ config, brief, work }: StepInput): boolean =>
  brief.kind === "slice" && (work.noTest !== undefined || config.briefs.get(brief.id)?.mustFail === false);

/** What a code writer's declarations come to, given what it has changed since the unit's tests. */
export function rightsAfter(
  input: StepInput,
  { changes, freeze }: { changes: readonly ChangedFile[]; freeze: Freeze },
): Effect.Effect<Pick<Work, "amendments" | "transformed">, GitError> {
  return Effect.gen(function* () {
    const { config, run, work } = input;
    const { declared = [], testFiles, merge } = work;
    if (declared.length === 0 && !work.transformed) return { amendments: work.amendments };
    // These are its test writer's, or a merge's. The code writer's own are worked out afresh.
    const given = work.amendments.filter(({ path }) => testFiles.includes(path) || merge?.conflicts.includes(path));
    if (!isTransformation(input)) return { amendments: given, transformed: undefined };

    const { repository } = config;
    const isCode = ({ path }: { path: string }): boolean => ["source", "test", "target"].includes(freeze.roleOf(path));
    const diff = declared.every(isCode) ? [] : yield* diffWithMoves(repository, work.tests, work.commit);
    const moves = yield* movesBetween(repository, work.tests, work.commit);
    const awaited = [...config.briefs.values()].flatMap((brief) => {
      const unit = run.units.get(brief.id);
      return isSettled(unit) ? [] : briefAsWorked(brief, unit).targets;
    });
    const opened = openedPaths({
      changes,
      moves,
      freeze,
      declared,
      isAwaited: (target) => awaited.includes(target),
      followsTheCode: (path) =>
        diff.some((file) => [file.path, file.from].includes(path) && followsOthers(file, diff.filter(isCode))),
    });
    // Once the work has been moved onto a later tip, what it changed in its own tests is a part of those.
    const absorbed = (work.transformed?.files ?? []).filter((path) => testFiles.includes(path));
    return {
      amendments: [...new Map([...given, ...opened.values()].map((each) => [each.path, each])).values()],
      transformed: {
        files: [...new Set([...opened.keys(), ...absorbed])],
        moves: moves.filter(({ from }) => opened.has(from)),
      },
    };
  });
}

/** How a transformation's writer has made the tests ask for less: fewer or looser assertions, or ones that it disarms. */
export function weakenedBy({ config, work }: StepInput, freeze: Freeze): Effect.Effect<Violation[], GitError> {
  return Effect.gen(function* () {
    const { repository, projects } = config;
    const moves = work.transformed?.moves ?? [];
    const isTest = (path: string): boolean =>
      ["test", "target"].includes(freeze.roleOf(path)) || moves.some(({ to }) => to === path);
    const embeddedIn = (path: string): ((text: string) => string[]) | undefined => {
      const embedded = projectOf(projects, path)?.profile.toolchain.embeddedTests;
      return embedded?.inFile(path) && !isTest(path) ? embedded.of : undefined;
    };
    // What conflicted has two earlier forms, and either side may have dropped assertions.
    const changes = (yield* changesBetween(repository, work.tests, work.commit)).filter(
      ({ path }) => languageOf(path) && (isTest(path) || embeddedIn(path)) && !work.merge?.conflicts.includes(path),
    );
    const sides = changes.flatMap(({ before, after }) => [before, after]);
    const texts = yield* readBlobs(
      repository,
      sides.flatMap((side) => (side?.type === "file" ? side.object : [])),
    );
    const files = changes.map(({ path, before, after }): ChangedFile => {
      const testsIn = (blob = ""): string => {
        const text = texts.get(blob) ?? "";
        return embeddedIn(path)?.(text).join("\n") ?? text;
      };
      const kind = !before ? "added" : after ? "modified" : "deleted";
      return { path, kind, type: "file", before: testsIn(before?.object), after: testsIn(after?.object) };
    });

    const asSource = withRoles(freeze, new Map(files.map(({ path }) => [path, "source"])));
    const disarmed = findEvasions(files, asSource)
      .filter(({ kind }) => kind === "assertions" || kind === "exit")
      .map(({ path, line, text }) => ({ path, message: `keeps tests from failing, at line ${line}: ${text}` }));
    return [...disarmed, ...weakenedTests(joinMoved(files, moves))];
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
