import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import {
  moveRef,
  overlay,
  pathsWithChangedLines,
  readBlobs,
  type TreeEntry,
  writeCommit,
} from "@brunchkit/git-workspace/internal";
import type { Epic } from "@brunchkit/plan-contract";
import type { Probe } from "@brunchkit/plan-contract/internal";
import { type Brief, briefAsWorked, type RunState, type Work } from "@brunchkit/run-state/internal";
import type { TestRun } from "@brunchkit/toolchain-profiles/internal";
import { type ChangedFile, CONFLICT_MARKER, type Excused, type TestId } from "@brunchkit/verdict/internal";
import type { Subject } from "@brunchkit/verifier/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { RunConfig } from "./run-config.js";
import type { StepInput } from "./step.js";
import { type CheckWithMoves, movesInRun } from "./suite-with-moves.js";
import { type Checking, Verifier } from "./verifier.js";

/** The work of a unit that has made nothing yet. */
export const workOn = (tip: string): Work => ({
  base: tip,
  tests: tip,
  commit: tip,
  testFiles: [],
  amendments: [],
  seenAtRed: [],
  conflicts: [],
  relock: false,
  notes: [],
});

/** Commits a tree as a unit's latest attempt, and pins it so that it stays reachable. */
export function keepAttempt(
  { config, brief, ref }: StepInput,
  { tree, parents, what }: { tree: string; parents: readonly string[]; what: string },
): Effect.Effect<string, GitError> {
  const { repository } = config;
  return Effect.tap(writeCommit(repository, { tree, parents, message: `${brief.id}: ${what}\n` }), (to) =>
    moveRef(repository, ref, { to }),
  );
}

/** A commit on `onto` that has only the unit's tests: `paths` as they are in `from`. Red is proved on such a commit. */
export function commitTestsAlone(
  { config: { repository }, brief }: StepInput,
  tests: { onto: string; from: string; paths: readonly string[] },
): Effect.Effect<string, GitError, FileSystem> {
  return Effect.flatMap(overlay(repository, tests), (tree) =>
    writeCommit(repository, { tree, parents: [tests.onto], message: `${brief.id}: tests alone\n` }),
  );
}

/** Makes `paths` in an attempt as they are in `from`. The attempt as the agent left it stays in the history. */
export function putBack(
  input: StepInput,
  { commit, from, paths }: { commit: string; from: string; paths: readonly string[] },
): Effect.Effect<string, GitError, FileSystem> {
  if (paths.length === 0) return Effect.succeed(commit);
  return Effect.flatMap(overlay(input.config.repository, { onto: commit, from, paths }), (tree) =>
    keepAttempt(input, { tree, parents: [commit], what: "put back what may not be changed" }),
  );
}

/** The change manifest between two commits, with the text of manifests and, for an audit, of files that gained a conflict marker. */
export function manifestOf(
  { repository, freeze }: RunConfig,
  { from, to, markers = false }: { from: string; to: string; markers?: boolean },
): Effect.Effect<ChangedFile[], GitError> {
  if (from === to) return Effect.succeed([]);
  return Effect.gen(function* () {
    const [changes, marked] = yield* Effect.all(
      [
        changesBetween(repository, from, to),
        markers
          ? pathsWithChangedLines(repository, { from, to, pattern: CONFLICT_MARKER })
          : Effect.succeed<string[]>([]),
      ],
      { concurrency: 2 },
    );
    const read = changes.filter(({ path }) => marked.includes(path) || freeze.roleOf(path) === "manifest");
    const blobs = read.flatMap(({ before, after }) =>
      [before, after].flatMap((side) => (side && side.type !== "gitlink" ? [side.object] : [])),
    );
    const texts = yield* readBlobs(repository, blobs);
    const textOf = (side: TreeEntry | undefined): string | undefined => side && texts.get(side.object);
    return changes.map(({ path, before, after }) => ({
      path,
      kind: !before ? "added" : after ? "modified" : "deleted",
      type: before?.type === "gitlink" ? "gitlink" : ((after ?? before)?.type ?? "file"),
      before: textOf(before),
      after: textOf(after),
    }));
  });
}

/** Every link in a commit and where it points. Read only if one has changed, as only then is it needed. */
export function linksOf(
  { repository }: RunConfig,
  commit: string,
  changes: readonly ChangedFile[],
): Effect.Effect<Map<string, string>, GitError, Verifier> {
  return Effect.gen(function* () {
    if (!changes.some(({ type }) => type === "symlink")) return new Map<string, string>();
    const links = [...(yield* Verifier.view(commit)).entries.values()].filter(({ type }) => type === "symlink");
    const targets = yield* readBlobs(
      repository,
      links.map(({ object }) => object),
    );
    return new Map(links.map(({ path, object }) => [path, targets.get(object) ?? ""]));
  });
}

/** How a unit's targets ran before it began. */
export const targetsBefore = ({ brief, work }: StepInput): Checking<TestRun> =>
  Verifier.runFiles({ commit: work.base, reference: work.base, files: brief.targets });

/** The tests in a unit's targets that ran before it began, and that it has not declared an amendment for. */
export function keptTests({ brief, work }: StepInput, before: TestRun): TestId[] {
  const files = brief.targets.filter((target) => !amendedPaths(work).includes(target));
  return before.tests
    .filter(({ file, status }) => status !== "skipped" && files.includes(file))
    .map(({ file, name }) => ({ file, name }));
}

/** The files that a unit amends, with those inside a folder that it amends. */
export const amendedPaths = (work: Work | undefined): string[] => [
  ...(work?.amendments ?? []).map(({ path }) => path),
  ...(work?.transformed?.files ?? []),
];

/** The tests that were seen at red, and must still be there. Those that a transformation may rename are counted instead. */
export const expectedTests = ({ seenAtRed, transformed }: Work): TestId[] =>
  seenAtRed.filter(({ file }) => !transformed?.files.includes(file));

/** Whether a path is one of the unit's targets, or a helper or an old test that its test writer changed. */
export const isOwnTest = ({ config, brief, work }: StepInput, path: string): boolean =>
  brief.targets.includes(path) ||
  (work.testFiles.includes(path) && !["manifest", "lockfile"].includes(config.freeze.roleOf(path)));

/** The files whose old tests a unit has the right to rename or drop. */
export const amendedBy = (
  { freeze }: Pick<RunConfig, "freeze">,
  { writes }: Brief,
  work: Work | undefined,
): string[] => [...amendedPaths(work), ...writes.filter((path) => freeze.roleOf(path) !== "target")];

/**
 * A unit's `writes`, with each changed path inside a declared folder that is new. Such a folder holds nothing old to
 * protect, and a new package needs its own configuration. A folder that exists thaws nothing.
 */
export function declaredPaths(
  { brief, work }: StepInput,
  changes: readonly ChangedFile[],
): Effect.Effect<string[], GitError, Verifier> {
  return Effect.map(Verifier.view(work.base), ({ listing }) => {
    const inside = (folder: string, path: string): boolean => path.startsWith(`${folder}/`);
    const fresh = brief.writes.filter((folder) => !listing.files.some((file) => inside(folder, file)));
    return [
      ...brief.writes,
      ...changes.map(({ path }) => path).filter((path) => fresh.some((folder) => inside(folder, path))),
    ];
  });
}

/** The targets of the units that are done. A skipped unit's were never met, and are not asked for. */
export const targetsDone = ({ briefs }: Pick<RunConfig, "briefs">, units: RunState["units"]): string[] => [
  ...new Set(
    [...briefs.values()].flatMap((brief) => {
      const unit = units.get(brief.id);
      return unit?.status === "done" ? briefAsWorked(brief, unit).targets : [];
    }),
  ),
];

/** What the whole suite is held to on a tree that is to be delivered. */
export const deliveryCheck = (
  config: Pick<RunConfig, "briefs" | "freeze">,
  units: RunState["units"],
): Omit<CheckWithMoves, keyof Subject> => ({
  targets: targetsDone(config, units),
  amended: [
    ...[...config.briefs.values()].flatMap((brief) => amendedBy(config, brief, units.get(brief.id)?.work)),
    ...[...units.values()].flatMap(({ edited = [] }) => edited),
  ],
  tolerated: excusedInRun(units),
  moves: movesInRun(units),
  strict: [],
  expected: [],
  confirm: true,
  delivery: true,
});

/** The tests that any unit's targets were excused. */
export const excusedInRun = (units: RunState["units"]): Excused[] =>
  [...units.values()].flatMap(({ status, work }) => (status === "done" ? (work?.excused ?? []) : []));

/** The epics whose probes and examples a unit must pass: its own, or for the final check all that were not skipped. */
export const epicsOf = ({ config, brief, run }: StepInput): readonly Epic[] =>
  config.plan.epics.filter(
    ({ id }) => id === brief.id || (brief.kind === "run" && run.units.get(id)?.status !== "skipped"),
  );

/** Those of some paths that a probe's command names, as they are or as modules such as `shop.server:app`. */
export function filesBootedBy({ boot }: Probe, paths: readonly string[]): string[] {
  const words = boot.flatMap((word) => word.split(/[\s=:]/)).map((word) => word.replace(/^\.\//, ""));
  const names = new Set(words.flatMap((word) => [word, `${word.replaceAll(".", "/")}.py`]));
  return paths.filter((path) => names.has(path) || names.has(path.replace(/^src\//, "")));
}
