import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { checkoutNeeds, uncommittedPaths } from "@brunchkit/git-workspace/internal";
import { branchInTheWay, openMoves } from "@brunchkit/promotion/internal";
import { someOf } from "@brunchkit/run-state/internal";
import type { Listing } from "@brunchkit/toolchain-profiles";
import { viewCommit } from "@brunchkit/verifier";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import { findBase, requireNewBranch } from "./branch-names.js";
import type { BranchChoices } from "./choices.js";
import type { CookError } from "./cook-error.js";
import { failOnEnvironment, failOnInput } from "./effects.js";
import type { Locations } from "./locations.js";

/** The commit that a brownfield run starts from. */
export interface Origin {
  readonly repository: Repository;
  readonly base: string;
  /** The branch that is at `base`, if one was named or is checked out. */
  readonly baseBranch?: string | undefined;
  readonly listing: Listing;
  readonly usesLfs: boolean;
  readonly warnings: readonly string[];
}

/** Finds the user's `HEAD` or the branch that they chose, and what would stop a branch from being built and delivered on it. */
export function findOrigin(
  { repository, dir, worktrees }: Locations,
  planFile?: string,
  chosen: BranchChoices = {},
): Effect.Effect<Origin, CookError | GitError, FileSystem> {
  return Effect.gen(function* () {
    if (!repository) {
      const hint = "Run it in your project's repository, or set `mode: greenfield` to start a new project.";
      return yield* failOnInput(
        "not-a-repository",
        `The plan is brownfield, and ${dir} is not in a git repository.`,
        hint,
      );
    }
    const { root } = repository;
    const { commit: base, branch: baseBranch } = yield* findBase(repository, chosen.base);
    if (base === undefined) {
      const hint = 'Commit the project first: git add -A && git commit -m "Start".';
      return yield* failOnInput(
        "no-commits",
        `The repository at ${root} has no commits yet, so there is nothing to build on.`,
        hint,
      );
    }
    for (const branch of ["cook", "cook-partial"]) {
      if ((yield* branchInTheWay(repository, branch)) === undefined) continue;
      const message = `A branch named "${branch}" stops git from creating ${branch}/<run>.`;
      return yield* failOnInput("branch-in-the-way", message, `Rename it: git branch -m ${branch} my-${branch}`);
    }
    if (chosen.branch !== undefined) yield* requireNewBranch(repository, chosen.branch);
    if (`${yield* realPlaceOf(worktrees)}/`.startsWith(`${root}/`)) {
      const message = `Brunch's folder ${worktrees} is inside the repository, where your own tools would find its worktrees.`;
      return yield* failOnEnvironment("state-in-repository", message, "Set BRUNCH_HOME to a folder outside it.");
    }
    const [needs, dirty, view] = yield* Effect.all(
      [checkoutNeeds(repository, base), uncommittedPaths(repository), viewCommit(repository, base)],
      { concurrency: 3 },
    );
    if (needs.lacksLfs) {
      const message = "The repository keeps files in Git LFS, which is not set up here.";
      return yield* failOnEnvironment("lfs-missing", message, "Install git-lfs, and run: git lfs install");
    }
    // Brunch's own inputs are read from the working copy, so they do count.
    const left = dirty.filter(
      (file) => !["brunch.yaml", ".brunch/"].includes(file) && path.join(root, file) !== planFile,
    );
    const halfDone = yield* halfDoneWarning(repository);
    const warnings = [
      ...(halfDone === undefined ? [] : [halfDone]),
      ...(worktrees.includes("/.")
        ? [`Worktrees go in ${worktrees}, where some tools will not see files. Set BRUNCH_HOME outside hidden folders.`]
        : []),
      ...(left.length > 0
        ? [`Uncommitted edits are not included, as the run starts from ${chosen.base ?? "HEAD"}: ${someOf(left)}.`]
        : []),
      ...(needs.emptySubmodules.length > 0
        ? [`These submodules are not checked out, so they will be empty: ${someOf(needs.emptySubmodules)}.`]
        : []),
    ];
    return { repository, base, baseBranch, listing: view.listing, usesLfs: needs.usesLfs, warnings };
  });
}

/** The real path of a folder that may not exist yet. */
function realPlaceOf(folder: string): Effect.Effect<string, never, FileSystem> {
  return Effect.orElse(
    Effect.flatMap(FileSystem, (fs) => fs.realPath(folder)),
    () => Effect.map(realPlaceOf(path.dirname(folder)), (parent) => path.join(parent, path.basename(folder))),
  );
}

/** A warning, if a landing has begun to change the checkout and has not ended. */
export const halfDoneWarning = (repository: Repository): Effect.Effect<string | undefined, GitError> =>
  Effect.map(openMoves(repository), (moves) => {
    const begun = moves.find(({ branch }) => branch !== undefined);
    return (
      begun &&
      `A landing of the run ${begun.owner} on ${begun.branch} is half done, so the checkout may be partly written and git may be locked. \`brunch land ${begun.owner}\` finishes it, and \`brunch clean ${begun.owner}\` undoes it.`
    );
  });
