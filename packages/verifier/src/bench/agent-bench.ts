import { changesBetween, type GitError, overlay, type Snapshot } from "@brunchkit/git-workspace";
import type { Confinement, Environment } from "@brunchkit/sandbox";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Breakdown } from "../breakdown.js";
import { projectsIn } from "../commit-view.js";
import { mustRun } from "./bench.js";
import { distinct } from "./install.js";
import type { Workshop } from "./workshop.js";

/** A worktree made ready for an agent. No check is ever run in it. */
export interface AgentBench {
  readonly path: string;
  readonly scratch: string;
  /** The user's environment, less git's own variables, with those that the project's tests expect. */
  readonly env: Environment;
  readonly confinement: Confinement | undefined;
  /** Why set-up failed here, if it did. The agent may have been called to put that right. */
  readonly setupProblem: string | undefined;
  /** What the agent made, without what set-up made. `ignored` lists new paths that git would not store. */
  readonly snapshot: Effect.Effect<Snapshot & { readonly ignored: readonly string[] }, GitError, FileSystem>;
}

/** What an agent will do in its worktree. */
export interface AgentNeeds {
  /** It runs nothing of the project's, so nothing is installed or started for it. */
  readonly onlyReads?: boolean | undefined;
}

export function lendToAgent(
  workshop: Workshop,
  commit: string,
  { onlyReads }: AgentNeeds = {},
): Effect.Effect<AgentBench, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const { repository, env } = workshop.options;
    const bench = yield* workshop.bare(commit, "agent");
    const { lease, view } = bench;
    const setupProblem = yield* (onlyReads ? Effect.void : workshop.equip(bench)).pipe(
      Effect.as(undefined),
      Effect.catchTag("Breakdown", ({ message }) => Effect.succeed(message)),
    );
    const [start, before] = bench.hasRun()
      ? [(yield* lease.snapshot).tree, new Set(yield* lease.extras)]
      : [view.tree, new Set()];

    const snapshot = Effect.gen(function* () {
      const { tree, notes } = yield* lease.snapshot;
      const paths = (yield* changesBetween(repository, start, tree)).map(({ path }) => path);
      workshop.installer.distrust(bench, paths);
      const ignored = (yield* lease.extras).filter((path) => !before.has(path));
      return {
        tree: start === view.tree ? tree : yield* overlay(repository, { onto: commit, from: tree, paths }),
        notes,
        ignored,
      };
    });
    return {
      path: lease.path,
      scratch: bench.scratch,
      env: { ...awayFromHome(repository.program.env), ...env.set, ...bench.identity },
      confinement: bench.surroundings("registries").confinement,
      setupProblem,
      snapshot,
    };
  });
}

/** The user's environment, less what would make an agent test or install against the user's own checkout. */
function awayFromHome(env: Environment): Environment {
  const { NODE_TEST_CONTEXT: _context, PYTHONPATH: _modules, UV_PROJECT_ENVIRONMENT: _uv, VIRTUAL_ENV, ...rest } = env;
  if (!VIRTUAL_ENV) return rest;
  return {
    ...rest,
    PATH: env["PATH"]
      ?.split(":")
      .filter((folder) => folder !== `${VIRTUAL_ENV}/bin`)
      .join(":"),
  };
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
    const { tree } = yield* bench.lease.snapshot;
    const changes = yield* changesBetween(workshop.options.repository, commit, tree);
    const paths = changes.map(({ path }) => path).filter(workshop.installer.isLockfile);
    return yield* overlay(workshop.options.repository, { onto: commit, from: tree, paths });
  }).pipe(Effect.scoped);
}
