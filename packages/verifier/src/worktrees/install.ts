import { createHash } from "node:crypto";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { GitError } from "@brunchkit/git-workspace";
import type { Invocation } from "@brunchkit/toolchain-profiles/internal";
import { createFreeze } from "@brunchkit/verdict/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { Breakdown } from "../breakdown.js";
import type { CommitView } from "../commit-view.js";
import type { VerifierOptions } from "../options.js";
import { mustRun, type ProjectWorktree } from "./project-worktree.js";

/** Keeps each worktree's dependencies, and what installing generates, in step with the commit that it holds. */
export interface Installer {
  /** Installs from nothing, unless the worktree's last install was for the same manifests and lockfiles. */
  readonly install: (
    worktree: ProjectWorktree,
    request?: {
      readonly buildMayFail?: boolean | undefined;
      /** Files that the caller will write, and then `regenerate` from. */
      readonly overwrite?: object | undefined;
    },
  ) => Installing;
  /** Runs the project's own install scripts, on files that are not the commit's. */
  readonly regenerate: (worktree: ProjectWorktree) => Installing;
  /** Makes the next install in this worktree a real one, if a manifest or lockfile is among `changed` or none is given. */
  readonly invalidate: (worktree: ProjectWorktree, changed?: readonly string[]) => void;
  readonly isLockfile: (path: string) => boolean;
  /** A hash that is the same for commits that install alike. */
  readonly fingerprint: (view: CommitView) => string;
}

type Installing = Effect.Effect<void, Breakdown | GitError, FileSystem>;

/** What a worktree was last set up for. */
interface Installed {
  readonly fingerprint: string;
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
  const fingerprint = (view: CommitView): string => {
    const hash = createHash("sha256");
    for (const { path, object } of view.entries.values()) {
      if (decidesInstall(path)) hash.update(`${path}\0${object}\0`);
    }
    return hash.digest("hex");
  };

  const remember = (worktree: ProjectWorktree, ran: boolean): Installing =>
    Effect.gen(function* () {
      const generated = ran ? yield* worktree.lease.extras : [];
      yield* copyAll(generated, { from: worktree.lease.path, to: keptFolder(worktree), replace: true });
      installed.set(worktree.lease.path, {
        fingerprint: fingerprint(worktree.view),
        tree: worktree.view.tree,
        generated,
      });
    });

  const regenerate: Installer["regenerate"] = (worktree) =>
    Effect.suspend(() => {
      const last = installed.get(worktree.lease.path);
      const commands = regenerateCommands(options, worktree);
      if (last && commands.length > 0) installed.set(worktree.lease.path, { ...last, tree: undefined });
      return mustRun(worktree, commands, "setup");
    });

  const install: Installer["install"] = (worktree, { buildMayFail, overwrite } = {}) =>
    Effect.gen(function* () {
      const { lease, view } = worktree;
      const last = installed.get(lease.path);
      if (last?.fingerprint === fingerprint(view)) {
        if (last.tree === view.tree)
          return yield* copyAll(last.generated, { from: keptFolder(worktree), to: lease.path });
        if (regenerateCommands(options, worktree).length > 0) {
          if (overwrite) return;
          const generating = Effect.zipRight(regenerate(worktree), remember(worktree, true));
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
      const commands = options.setup ? [{ argv: options.setup, cwd: "" }] : worktree.commandsFor("setup");
      yield* mustRun(worktree, commands, "setup");
      yield* remember(worktree, commands.length > 0);
    });

  return {
    install,
    regenerate,
    fingerprint,
    isLockfile: (path) => roleOf(path) === "lockfile",
    invalidate(worktree, changed) {
      if (!changed || changed.some(decidesInstall)) installed.delete(worktree.lease.path);
    },
  };
}

const keptFolder = ({ lease }: ProjectWorktree): string => join(lease.privateDir, "generated");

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
const regenerateCommands = ({ setup }: VerifierOptions, worktree: ProjectWorktree): Invocation[] =>
  setup?.some((word) => word.includes("--ignore-scripts")) ? [] : worktree.commandsFor("regenerate");
