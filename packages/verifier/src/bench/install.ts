import { createHash } from "node:crypto";
import type { GitError } from "@brunchkit/git-workspace";
import type { Invocation } from "@brunchkit/toolchain-profiles";
import { createFreeze } from "@brunchkit/verdict";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Breakdown } from "../breakdown.js";
import { type CommitView, projectsIn } from "../commit-view.js";
import type { VerifierOptions } from "../options.js";
import { type Bench, mustRun } from "./bench.js";

/** Keeps each worktree's dependencies in step with the commit that it holds. */
export interface Installer {
  /** Installs from nothing, unless the worktree's last install was for the same manifests and lockfiles. */
  readonly install: (bench: Bench) => Effect.Effect<void, Breakdown | GitError, FileSystem>;
  /** Makes the next install in this worktree a real one, if a manifest or lockfile is among `changed` or none is given. */
  readonly distrust: (bench: Bench, changed?: readonly string[]) => void;
  readonly isLockfile: (path: string) => boolean;
}

export function createInstaller(options: VerifierOptions): Installer {
  const { roleOf } = createFreeze({ projects: options.projects, targets: [], protect: [], scripts: [] });
  // To the freeze a manifest among the tests is a fixture, but it may be a workspace member's, which is installed.
  const withoutTests = createFreeze({
    projects: options.projects.map(({ root, profile }) => ({ root, profile: { ...profile, testFiles: [] } })),
    targets: [],
    protect: [],
    scripts: [],
  });
  const installed = new Map<string, string>();
  const decidesInstall = (path: string): boolean =>
    ["manifest", "lockfile", "config"].includes(withoutTests.roleOf(path));
  const print = (view: CommitView): string => {
    const hash = createHash("sha256");
    for (const { path, object } of view.entries.values()) {
      if (decidesInstall(path)) hash.update(`${path}\0${object}\0`);
    }
    return hash.digest("hex");
  };

  const install: Installer["install"] = (bench) =>
    Effect.gen(function* () {
      const wanted = print(bench.view);
      if (installed.get(bench.lease.path) === wanted) return;
      installed.delete(bench.lease.path);
      // Otherwise a package that only another slice's manifest names would still resolve.
      yield* bench.lease.clearKept;
      const commands = setupCommands(options, bench);
      yield* mustRun(bench, commands, "setup");
      const extras = commands.length > 0 ? yield* bench.lease.extras : [];
      if (extras.length === 0) return void installed.set(bench.lease.path, wanted);
      yield* options.onWarning(
        `Set-up leaves ${extras.slice(0, 3).join(", ")} behind, which is cleared between checks, so it runs before each one. ` +
          "If those depend only on the manifests, list them under `dependencies` in brunch.yaml.",
      );
    });

  return {
    install,
    isLockfile: (path) => roleOf(path) === "lockfile",
    distrust(bench, changed) {
      if (!changed || changed.some(decidesInstall)) installed.delete(bench.lease.path);
    },
  };
}

function setupCommands({ setup, projects }: VerifierOptions, bench: Bench): Invocation[] {
  if (setup) return [{ argv: setup, cwd: "" }];
  return distinct(
    projectsIn(projects, bench.view).flatMap((project) => project.profile.toolchain.setup(bench.placeOf(project))),
  );
}

/** Projects of one workspace ask for the same command. */
export const distinct = (invocations: readonly Invocation[]): Invocation[] => [
  ...new Map(invocations.map((invocation) => [JSON.stringify(invocation), invocation])).values(),
];
