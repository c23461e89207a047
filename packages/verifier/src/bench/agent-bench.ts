import { changesBetween, type GitError, overlay, type Snapshot } from "@brunchkit/git-workspace";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { Breakdown } from "../breakdown.js";
import { projectsIn } from "../commit-view.js";
import type { AgentSurroundings } from "../surroundings/agent-surroundings.js";
import { mustRun } from "./bench.js";
import { distinct } from "./install.js";
import type { Workshop } from "./workshop.js";

/** A worktree made ready for an agent. No check is ever run in it. */
export interface AgentBench extends AgentSurroundings {
  readonly path: string;
  readonly scratch: string;
  /** The values that must reach neither a prompt nor a log. */
  readonly secrets: readonly string[];
  /** Why set-up failed here, if it did. The agent may have been called to put that right. */
  readonly setupProblem: string | undefined;
  /** What the agent made, without what set-up made. `ignored` lists new paths that git would not store. */
  readonly snapshot: Effect.Effect<Snapshot & { readonly ignored: readonly string[] }, GitError, FileSystem>;
}

/** What an agent will do in its worktree. */
export interface AgentNeeds {
  /** It runs nothing of the project's, so nothing is installed or started for it. */
  readonly onlyReads?: boolean | undefined;
  /** The paths that it may write at any size. */
  readonly large?: readonly string[] | undefined;
}

export function lendToAgent(
  workshop: Workshop,
  commit: string,
  { onlyReads, large }: AgentNeeds = {},
): Effect.Effect<AgentBench, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const { repository } = workshop.options;
    const bench = yield* workshop.bare(commit, "agent", { large });
    const { lease, view } = bench;
    const setupProblem = yield* (onlyReads ? Effect.void : workshop.equip(bench)).pipe(
      Effect.as(undefined),
      Effect.catchTag("Breakdown", ({ message }) => Effect.succeed(message)),
    );
    const start = bench.hasRun() ? yield* lease.snapshot : { tree: view.tree, withheld: [] };
    const before = new Set(bench.hasRun() ? yield* lease.extras : []);

    const snapshot = Effect.gen(function* () {
      const made = yield* lease.snapshot;
      const paths = (yield* changesBetween(repository, start.tree, made.tree)).map(({ path }) => path);
      const withheld = made.withheld.filter(({ path }) => !start.withheld.some((each) => each.path === path));
      workshop.installer.distrust(bench, [...paths, ...withheld.map(({ path }) => path)]);
      const ignored = (yield* lease.extras).filter(
        (path) => !before.has(path) && !made.withheld.some((each) => each.path.startsWith(path)),
      );
      return {
        tree:
          start.tree === view.tree ? made.tree : yield* overlay(repository, { onto: commit, from: made.tree, paths }),
        notes: [
          ...made.notes,
          ...start.withheld.map(({ path, reason }) => `Once set up, ${path} ${reason}, so no change to it is kept.`),
        ],
        withheld,
        maskedTree: withheld.length > 0 ? made.maskedTree : undefined,
        ignored,
      };
    });
    return {
      ...bench.surroundings.ofAgent(),
      path: lease.path,
      scratch: bench.scratch,
      secrets: (yield* lease.secrets).map(({ value }) => value),
      setupProblem,
      snapshot,
    };
  });
}

/** The tree of a commit after each project has written a lockfile that agrees with its manifests. */
export function relock(workshop: Workshop, commit: string): Effect.Effect<string, Breakdown | GitError, FileSystem> {
  return Effect.gen(function* () {
    const bench = yield* workshop.bare(commit, "agent");
    workshop.installer.distrust(bench);
    const projects = projectsIn(workshop.options.projects, bench.view);
    yield* mustRun(
      bench,
      distinct(projects.flatMap((project) => project.profile.toolchain.relock(bench.placeOf(project)))),
      "setup",
    );
    const { tree, withheld } = yield* bench.lease.snapshot;
    const refused = withheld.find(({ path }) => workshop.installer.isLockfile(path));
    if (refused)
      return yield* new Breakdown({ purpose: "setup", hung: false, message: `${refused.path} ${refused.reason}.` });
    const changes = yield* changesBetween(workshop.options.repository, commit, tree);
    const paths = changes.map(({ path }) => path).filter(workshop.installer.isLockfile);
    return yield* overlay(workshop.options.repository, { onto: commit, from: tree, paths });
  }).pipe(Effect.scoped);
}
