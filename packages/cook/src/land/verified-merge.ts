import path from "node:path";
import { type GitError, isAncestor, openPool, type Repository, writeCommit } from "@brunchkit/git-workspace";
import { commitAsUser } from "@brunchkit/promotion";
import { failuresOf, placeOf } from "@brunchkit/verdict";
import { type Checked, type Subject, type Verifier, viewCommit } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { badEnvironment, CookError } from "../cook-error.js";
import { verifiedTrailer } from "../landing/commit-message.js";
import { mergeOnto } from "../landing/merge-onto.js";
import { chooseConfinement } from "../preflight/confine.js";
import { freezeOf } from "../preflight/freeze.js";
import { readSettings } from "../preflight/settings.js";
import { stackAsRecorded } from "../preflight/stack.js";
import type { Whereabouts } from "../preflight/whereabouts.js";
import { someOf } from "../report/wording.js";
import type { RunState } from "../run/run-state.js";
import { startingCommit } from "../run/starting-commit.js";
import { verifierIn, worktreeFolder } from "../run/worktrees.js";
import { briefsOf } from "../steps/brief.js";
import { ofGates, ofProblems } from "../steps/failure.js";
import { createProber } from "../steps/prober.js";
import { requireTrust } from "../trust/trusted.js";
import type { Kitchen } from "../steps/kitchen.js";
import { runExample } from "../steps/run-example.js";
import { amendedBy, excusedInRun } from "../steps/work.js";
import type { LandOptions } from "./land.js";
import { refuse, type Refusal } from "./refusal.js";

/** A run's branch, `theirs`, and the user's, `ours`. */
export interface MergeParts {
  readonly state: RunState;
  readonly whereabouts: Whereabouts;
  readonly repository: Repository;
  readonly ours: string;
  readonly theirs: string;
}

/** A commit that has passed a run's final check, but for tests that failed before it. */
export interface Verified {
  readonly commit: string;
  readonly oldFailures: readonly string[];
}

/** A commit that holds both branches. It is made and checked among the run's worktrees, so the caller holds the run. */
export function verifiedMerge(
  { state, whereabouts, repository, ours, theirs }: MergeParts,
  { confine: wish, onNews }: Pick<LandOptions, "confine" | "onNews">,
): Effect.Effect<Verified, Refusal | GitError | CookError, FileSystem> {
  const say = (text: string): Effect.Effect<void> => Effect.sync(() => onNews?.(text));
  const branch = state.ended?.branch ?? "";
  return Effect.gen(function* () {
    const { plan, policy, base, runId } = state.started;
    // It is the user's branch that the merge must be fit for, so its checks are those that the checkout has now.
    const settings = yield* Either.mapLeft(readSettings(whereabouts), (findings) => new CookError("input", findings));
    const use = { roles: [], checks: true, confine: wish ?? policy.confine };
    yield* requireTrust(whereabouts, settings, { use, approved: state.started.settings });
    const stack = yield* stackAsRecorded({ ...state.started, settings }, (yield* viewCommit(repository, ours)).listing);
    const { confine, warnings } = yield* chooseConfinement(use.confine, whereabouts, settings);
    const folder = yield* worktreeFolder(whereabouts, runId);
    // Whatever else needs worktrees gets them in that folder too, where `clean` finds them after a kill.
    const parts = { whereabouts: { ...whereabouts, worktrees: folder }, settings, stack, confine, repository };
    const verifier = yield* verifierIn(parts, { folder, onWarning: say, onCommand: () => Effect.void });
    const freeze = freezeOf({ plan, settings, stack });
    const pool = yield* openPool(repository, { folder: path.join(folder, "merge") });
    const { tree, conflicts } = yield* mergeOnto(
      { repository, verifier, freeze },
      { pool, onto: ours, work: { base, commit: theirs } },
    );
    if (conflicts.length > 0) {
      const hint = `Nothing was changed. To settle it yourself: git merge ${branch}`;
      return yield* refuse("conflict", `${branch} conflicts with your branch in ${someOf(conflicts, 20)}.`, hint);
    }

    yield* Effect.forEach([...warnings, "This is not the tree that the run verified, so it is checked again."], say);
    const merge = { tree, parents: [ours, theirs], message: `Merge ${branch}\n\nBrunch-Run: ${runId}\n` };
    const checked = yield* writeCommit(repository, merge);
    // A branch that has no runner yet cannot be tested, so it is compared as a run would start from it.
    const reference = yield* startingCommit(parts, ours);
    const fault = yield* faultOf({ state, verifier, freeze }, { commit: checked, reference }).pipe(
      Effect.catchTag("Breakdown", ({ message }) => Effect.succeed(message)),
    );
    if (fault !== undefined) {
      const hint = `Nothing was changed. Merge your branch into ${branch}, put it right there, and land again.`;
      return yield* refuse("merge-fails", `Merged with your branch, ${branch} fails:\n${fault}`, hint);
    }
    const oldFailures = failuresOf(yield* verifier.baseline(checked)).map(placeOf);
    if (oldFailures.length > 0)
      yield* say(`These failed on your branch before the merge, and still do: ${someOf(oldFailures, 10)}.`);
    if (yield* isAncestor(repository, ours, theirs)) return { commit: theirs, oldFailures };
    const made = yield* commitAsUser(repository, {
      ...merge,
      message: `${merge.message}${verifiedTrailer(oldFailures.length)}\n`,
    });
    yield* Effect.forEach(made.warnings, say);
    return { commit: made.commit, oldFailures };
  }).pipe(Effect.scoped, Effect.catchTags({ Breakdown: cannotVerify, InfraError: cannotVerify }));
}

const cannotVerify = ({ message }: { message: string }): Effect.Effect<never, CookError> =>
  Effect.fail(badEnvironment("cannot-verify", `The merge could not be checked. ${message}`));

/** What fails of the run's targets, the suite, the gates, the probes and the examples, if anything does. */
function faultOf(
  { state, verifier, freeze }: { state: RunState; verifier: Verifier } & Pick<Kitchen, "freeze">,
  subject: Subject,
): Checked<string | undefined> {
  return Effect.gen(function* () {
    const { plan, settings } = state.started;
    const { problems } = yield* verifier.checkSuite({
      ...subject,
      targets: [...briefsOf(plan).values()].flatMap(({ id, targets }) =>
        state.units.get(id)?.status === "done" ? targets : [],
      ),
      amended: [...briefsOf(plan).values()].flatMap((brief) =>
        amendedBy({ freeze }, brief, state.units.get(brief.id)?.work),
      ),
      tolerated: excusedInRun(state.units),
      strict: [],
      expected: [],
      confirm: true,
      delivery: true,
    });
    const complaint =
      problems.length > 0
        ? ofProblems("tests", problems)
        : ofGates(yield* verifier.checkGates({ ...subject, scope: "delivery" }));
    if (complaint) return complaint.detail;
    const prober = createProber({ verifier, settings }, () => Effect.void);
    for (const epic of plan.epics.filter(({ id }) => state.units.get(id)?.status === "done")) {
      const probe = epic.probe ?? state.units.get(epic.id)?.evidence.grounded;
      const result = probe && (yield* prober(probe, subject));
      if (result && result.verdict !== "reachable") return `${result.message}\n${result.output}`.trim();
      if (epic.examples.length === 0) continue;
      const ran = yield* verifier.withBuilt(subject, (built) =>
        Effect.either(
          Effect.forEach(epic.examples, (example) => runExample(example, built, settings.timeoutsMs.tests)),
        ),
      );
      const wrong = (yield* ran).find(({ passed }) => !passed);
      if (wrong) return `${wrong.message}\n${wrong.output}`.trim();
    }
    return undefined;
  });
}
