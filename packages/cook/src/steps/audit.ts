import { changesBetween, type GitError } from "@brunchkit/git-workspace";
import { readBlobs } from "@brunchkit/git-workspace/internal";
import { type Evidence, someOf, type Work } from "@brunchkit/run-state/internal";
import {
  auditChange,
  type Evasion,
  type Freeze,
  judgeEvasions,
  overreachIn,
  putBackAfterCode,
} from "@brunchkit/verdict/internal";
import { evasionsBetween, InfraError, projectOf } from "@brunchkit/verifier/internal";
import * as Effect from "effect/Effect";
import { conflictsOf, halfSettled } from "../work/merge-sides.js";
import { ofBreakdown, ofViolations, type Rejection, rejectionOf, sendBack } from "../work/rejection.js";
import type { RunConfig } from "../work/run-config.js";
import type { Step, StepEffect, StepInput } from "../work/step.js";
import { isTransformation, rightsAfter } from "../work/transformation.js";
import { freezeForCode } from "../work/unit-freeze.js";
import { Verifier } from "../work/verifier.js";
import { weakenedBy } from "../work/weakened-tests.js";
import { amendedPaths, declaredPaths, keepAttempt, linksOf, manifestOf, putBack } from "../work/work.js";

/** Puts frozen paths back, and then judges the whole change by its manifest. */
export const audit: Step<"audit"> = (input) =>
  Effect.gen(function* () {
    const { config, brief, unit } = input;
    const { work: restored, evidence, freeze } = yield* restoreFrozen(input);
    const { withheld, ...work } = restored;
    const refuse = (rejection: Rejection): ReturnType<Step<"audit">> =>
      Effect.map(sendBack({ outcome: "failed", commit: work.commit }, rejection), (ended) => ({
        ...ended,
        work,
        evidence,
      }));

    if (withheld) return yield* refuse(rejectionOf("audit", withheld));
    const changes = yield* manifestOf(config, { from: work.base, to: work.commit, markers: true });
    const isPlanned = brief.kind === "slice" && !unit.request;
    const { violations, ...found } = auditChange({
      changes,
      links: yield* linksOf(config, work.commit, changes),
      freeze,
      writes: yield* declaredPaths(input, changes),
      testFiles: [...work.testFiles, ...openTo(work)],
      amended: amendedPaths(work),
      ownerOf: config.plan.mode === "greenfield" && isPlanned ? (path) => ownerOf(input, path) : undefined,
    });
    const evasions = judgeEvasions(yield* newEvasions(config, work, freeze), work.suppressions ?? []);
    const unsettled = (yield* conflictsOf({ ...input, work })).flatMap((conflict) => [
      ...halfSettled(conflict),
      ...overreachIn(conflict, freeze),
    ]);
    const refused = [
      ...violations,
      ...unsettled.filter(({ path }) => !violations.some((each) => each.path === path)),
      ...evasions.violations,
      ...(yield* weakenedBy({ ...input, work }, freeze)),
    ];
    if (refused.length > 0) return yield* refuse(ofViolations("audit", refused));
    // With no failing test to turn green, nothing else would tell an idle or stopped agent from a finished one.
    const isIdle = changes.length === 0 && !work.merge;
    if (brief.kind === "slice" && !brief.mustFail && !unit.accepted && (isIdle || work.cutShort)) {
      const why = work.cutShort ? "The turn ended early, so the work may be unfinished." : "Nothing was changed.";
      return yield* refuse(rejectionOf("audit", [why]));
    }
    // A request has no `writes`. Nor has a repair, which may well change what the slices did.
    const undeclared = unit.request ? [] : found.undeclared.filter((path) => isPlanned || !ownerOf(input, path));
    const unfrozen = [...found.unfrozen, ...(yield* editedEmbeddedTests(config, work))];

    const passed = (commit: string): Effect.Effect.Success<ReturnType<Step<"audit">>> => ({
      outcome: "passed",
      work: { ...work, commit, conflicts: [], relock: false },
      evidence: {
        ...evidence,
        suppressions: evasions.declared,
        audit: { ...found, undeclared, unfrozen, files: changes.map(({ path }) => path) },
      },
    });
    if (!work.relock) return passed(work.commit);
    return yield* Verifier.relock(work.commit).pipe(
      Effect.flatMap((tree) => keepAttempt(input, { tree, parents: [work.commit], what: "write the lockfile again" })),
      Effect.map(passed),
      Effect.catchTag("Breakdown", (breakdown) =>
        // If the tip's own manifests cannot be locked either, the registry is at fault and not the writer.
        Verifier.relock(work.base).pipe(
          Effect.catchTag("Breakdown", () => new InfraError({ message: breakdown.message })),
          Effect.zipRight(refuse(ofBreakdown("breakdown", breakdown))),
        ),
      ),
    );
  });

/** The unit's work with every frozen path as its tests have it, and a note for the writer if any was not. */
export function restoreFrozen(input: StepInput): StepEffect<{ work: Work; evidence: Evidence; freeze: Freeze }> {
  return Effect.gen(function* () {
    const changes = yield* manifestOf(input.config, { from: input.work.tests, to: input.work.commit });
    const freeze = yield* freezeForCode(input, changes);
    const work = { ...input.work, ...(yield* rightsAfter(input, { changes, freeze })) };
    const open = new Set(openTo(work));
    const paths = putBackAfterCode({
      changes,
      freeze,
      writes: yield* declaredPaths(input, changes),
      testFiles: work.testFiles,
    }).filter((path) => !open.has(path));
    if (paths.length === 0) return { work, evidence: {}, freeze };
    const commit = yield* putBack(input, { commit: work.commit, from: work.tests, paths });
    const why = isTransformation(input) ? "No amendment of yours opens these" : "These are frozen";
    return {
      work: {
        ...work,
        commit,
        notes: [...work.notes, `${why}, so your changes to them were undone: ${someOf(paths, 20)}.`],
      },
      evidence: { putBack: paths },
      freeze,
    };
  });
}

/** The frozen paths that a code writer may change: those that conflicted, and those that its amendments open. */
const openTo = ({ merge, transformed }: Work): string[] => [...(merge?.conflicts ?? []), ...(transformed?.files ?? [])];

/** What the other branch of a merge brings into a conflicted file is not the writer's to answer for. */
function newEvasions({ repository }: RunConfig, work: Work, freeze: Freeze): Effect.Effect<Evasion[], GitError> {
  return Effect.gen(function* () {
    const { base, commit: to, merge } = work;
    const found = yield* evasionsBetween(repository, { freeze, from: base, to });
    if (!merge || found.length === 0) return found;
    const notTheirs = yield* evasionsBetween(repository, { freeze, from: merge.theirs, to });
    return found.filter(
      ({ path, text }) =>
        !merge.conflicts.includes(path) || notTheirs.some((each) => each.path === path && each.text === text),
    );
  });
}

const ownerOf = ({ config }: StepInput, path: string): string | undefined =>
  config.plan.slices.find(({ writes }) => writes.some((declared) => `${path}/`.startsWith(`${declared}/`)))?.id;

/** The source files in which a unit changed or dropped a test. Such files cannot be frozen, so they go to review. */
function editedEmbeddedTests({ repository, projects }: RunConfig, work: Work): Effect.Effect<string[], GitError> {
  if (!projects.some(({ profile }) => profile.toolchain.embeddedTests)) return Effect.succeed([]);
  return Effect.gen(function* () {
    const holders = (yield* changesBetween(repository, work.base, work.commit)).flatMap(({ path, before, after }) => {
      const embedded = projectOf(projects, path)?.profile.toolchain.embeddedTests;
      return before?.type === "file" && embedded?.inFile(path) ? { path, embedded, before, after } : [];
    });
    const blobs = holders.flatMap(({ before, after }) => [
      before.object,
      ...(after?.type === "file" ? [after.object] : []),
    ]);
    const texts = yield* readBlobs(repository, blobs);
    return holders
      .filter(({ embedded, before, after }) => {
        const left = new Set(embedded.of(texts.get(after?.object ?? "") ?? ""));
        return embedded.of(texts.get(before.object) ?? "").some((test) => !left.has(test));
      })
      .map(({ path }) => path);
  });
}
