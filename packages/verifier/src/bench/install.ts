import { createHash } from "node:crypto";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { GitError } from "@brunchkit/git-workspace";
import type { Invocation } from "@brunchkit/toolchain-profiles";
import { createFreeze } from "@brunchkit/verdict";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Breakdown } from "../breakdown.js";
import { type CommitView, projectsIn } from "../commit-view.js";
import type { VerifierOptions } from "../options.js";
import { type Bench, mustRun } from "./bench.js";

/** Keeps each worktree's dependencies, and what installing generates, in step with the commit that it holds. */
export interface Installer {
  /** Installs from nothing, unless the worktree's last install was for the same manifests and lockfiles. */
  readonly install: (bench: Bench, request?: { readonly buildMayFail?: boolean | undefined }) => Installing;
  /** Runs the project's own install scripts, on files that are not the commit's. */
  readonly regenerate: (bench: Bench) => Installing;
  /** Makes the next install in this worktree a real one, if a manifest or lockfile is among `changed` or none is given. */
  readonly distrust: (bench: Bench, changed?: readonly string[]) => void;
  readonly isLockfile: (path: string) => boolean;
  /** The same for commits that install alike. */
  readonly print: (view: CommitView) => string;
}

type Installing = Effect.Effect<void, Breakdown | GitError, FileSystem>;

/** What a worktree was last set up for. */
interface Installed {
  readonly print: string;
  /** The tree from which code was last generated, if that is known. */
  readonly tree: string | undefined;
  /** What that left outside the dependency folders. A reset clears it, so a copy is kept. */
  readonly generated: readonly string[];
}

export function createInstaller(options: VerifierOptions): Installer {
  const { roleOf } = createFreeze({ projects: options.projects, targets: [], protect: [], scripts: [] });
  // To the freeze a manifest among the tests is a fixture, but it may be a workspace member's, which is installed.
  const withoutTests = createFreeze({
    projects: options.projects.map(({ root, profile }) => ({ root, profile: { ...profile, testFiles: [] } })),
    targets: [],
    protect: options.projects.flatMap(({ profile }) => profile.installInputs ?? []),
    scripts: [],
  });
  const installed = new Map<string, Installed>();
  const decidesInstall = (path: string): boolean =>
    ["manifest", "lockfile", "config", "protected"].includes(withoutTests.roleOf(path));
  const print = (view: CommitView): string => {
    const hash = createHash("sha256");
    for (const { path, object } of view.entries.values()) {
      if (decidesInstall(path)) hash.update(`${path}\0${object}\0`);
    }
    return hash.digest("hex");
  };

  const remember = (bench: Bench, ran: boolean): Installing =>
    Effect.gen(function* () {
      const generated = ran ? yield* bench.lease.extras : [];
      yield* copyAll(generated, { from: bench.lease.path, to: keptFolder(bench), replace: true });
      installed.set(bench.lease.path, { print: print(bench.view), tree: bench.view.tree, generated });
    });

  const regenerate: Installer["regenerate"] = (bench) =>
    Effect.suspend(() => {
      const [last, commands] = [installed.get(bench.lease.path), regenerateCommands(options, bench)];
      if (last && commands.length > 0) installed.set(bench.lease.path, { ...last, tree: undefined });
      return mustRun(bench, commands, "setup");
    });

  const install: Installer["install"] = (bench, { buildMayFail } = {}) =>
    Effect.gen(function* () {
      const { lease, view } = bench;
      const last = installed.get(lease.path);
      if (last?.print === print(view)) {
        if (last.tree === view.tree) return yield* copyAll(last.generated, { from: keptFolder(bench), to: lease.path });
        if (regenerateCommands(options, bench).length > 0) {
          const generating = Effect.zipRight(regenerate(bench), remember(bench, true));
          return yield* buildMayFail ? Effect.catchTag(generating, "Breakdown", () => Effect.void) : generating;
        }
        if (last.generated.length === 0) return;
        yield* options.onWarning(
          `Set-up leaves ${last.generated.slice(0, 3).join(", ")} behind, so it runs again whenever a file changes. ` +
            "If those depend only on the manifests, list them under `dependencies` in brunch.yaml.",
        );
      }
      installed.delete(lease.path);
      // Otherwise a package that only another slice's manifest names would still resolve.
      yield* lease.clearKept;
      const commands = setupCommands(options, bench);
      yield* mustRun(bench, commands, "setup");
      yield* remember(bench, commands.length > 0);
    });

  return {
    install,
    regenerate,
    print,
    isLockfile: (path) => roleOf(path) === "lockfile",
    distrust(bench, changed) {
      if (!changed || changed.some(decidesInstall)) installed.delete(bench.lease.path);
    },
  };
}

const keptFolder = ({ lease }: Bench): string => join(lease.privateDir, "generated");

function copyAll(
  paths: readonly string[],
  { from, to, replace }: { from: string; to: string; replace?: boolean },
): Installing {
  if (paths.length === 0) return Effect.void;
  return Effect.tryPromise({
    try: async () => {
      if (replace) await rm(to, { recursive: true, force: true });
      for (const each of paths) await cp(join(from, each), join(to, each), { recursive: true, verbatimSymlinks: true });
    },
    catch: (error) => new GitError({ message: `Cannot keep what set-up generated: ${(error as Error).message}` }),
  });
}

/** A set-up of the user's that turns install scripts off is taken at its word. */
function regenerateCommands({ setup, projects }: VerifierOptions, bench: Bench): Invocation[] {
  if (setup?.some((word) => word.includes("--ignore-scripts"))) return [];
  return distinct(
    projectsIn(projects, bench.view).flatMap(
      (project) => project.profile.toolchain.regenerate?.(bench.placeOf(project)) ?? [],
    ),
  );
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
