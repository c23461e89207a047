import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { checkPlan } from "@brunchkit/plan-contract";
import { revisedPlan } from "@brunchkit/planner/internal";
import { CookError, freezeOf, type Locations, stackAsRecorded } from "@brunchkit/project/internal";
import type { Request, RunState } from "@brunchkit/run-state/internal";
import { viewCommit } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Preflight } from "../propose/preflight.js";
import { type Proposal, proposalOf } from "../propose/propose.js";
import { exampleFilesOf } from "../resume/edited-plan.js";
import { preflightAgain } from "../resume/preflight-again.js";
import type { ResumedTerms } from "../resume/resumed-terms.js";
import { beginMerge } from "./begin-merge.js";
import type { BranchToRevise } from "./branch-to-revise.js";

/** What is to be added to a run. */
export interface Addition extends ResumedTerms {
  readonly state: RunState;
  readonly folder: string;
  readonly locations: Locations;
  readonly target: BranchToRevise;
  readonly words: { readonly text: string; readonly url?: string | undefined } | undefined;
  readonly onto: { readonly ref: string; readonly commit: string } | undefined;
}

/** A revision that is ready to be approved. */
export interface PreparedRevision {
  readonly preflight: Preflight;
  readonly requests: readonly Request[];
  readonly proposal: Proposal;
  /** Where its plan is to be written. The user's own file may by now hold their next plan. */
  readonly planFile: string;
}

/** Works a revision out, and runs none of the project's commands. */
export function prepareRevision(
  repository: Repository,
  { state, folder, locations, policy, settings, ignored, target, words, onto }: Addition,
): Effect.Effect<PreparedRevision, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    const { started } = state;
    const { listing } = yield* viewCommit(repository, target.from);
    const { projects } = yield* stackAsRecorded({ ...started, settings }, listing);
    const setting = { mode: "brownfield", listing, projects, profile: started.plan.profile, profiles: [] } as const;
    const { plan: wanted, merge, change } = revisedPlan(started.plan, { words: words?.text, onto: onto?.ref }, setting);
    const checked = checkPlan(wanted);
    if (!checked.ok) return yield* Effect.fail(new CookError("input", checked.findings));

    const { plan } = checked;
    const planFile = path.join(folder, "revised-plan.yaml");
    const source = { ...started.source, file: path.relative(locations.root, planFile) };
    const again = yield* preflightAgain(
      { locations, repository, ...exampleFilesOf(state, { folder, source }), policy, settings, plan },
      onto ? { ...started, base: onto.commit, start: onto.commit } : started,
    );
    const preflight = { ...again, warnings: [...again.warnings, ...ignored] };

    const { branch, from } = target;
    const requests: Request[] = [];
    if (onto && merge !== undefined) {
      const { runId } = started;
      const sides = { ref: onto.ref, ours: from, theirs: onto.commit };
      const work = yield* beginMerge(repository, { runId, locations, freeze: freezeOf(preflight), branch, ...sides });
      requests.push({ slice: merge, onto: { ...onto, work } });
    }
    if (change !== undefined) requests.push({ slice: change, url: words?.url });

    const slices = plan.slices.slice(started.plan.slices.length);
    const epics = plan.epics.slice(started.plan.epics.length).map((epic) => ({ ...epic, depends_on: [] }));
    const { forecast, warnings } =
      requests.length > 0
        ? proposalOf({ ...preflight, plan: { ...plan, epics, slices } })
        : { forecast: null, warnings: preflight.warnings };
    const origin = { repo: repository.root, commit: from };
    return {
      preflight,
      requests,
      planFile,
      proposal: { ...proposalOf(preflight), forecast, warnings, origin, requests },
    };
  });
}
