import { randomBytes } from "node:crypto";
import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import { openVerifier, type Verifier, type VerifierOptions } from "@brunchkit/verifier";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Preflight } from "../preflight/preflight.js";
import { newRunId } from "./names.js";

/** What a verifier is made from. */
export type VerifierParts = Pick<Preflight, "whereabouts" | "settings" | "stack" | "confine"> & {
  readonly repository: Repository;
};

/** The folder for a run's worktrees. The pools leave behind only one whose files could not be saved. */
export function worktreeFolder(home: string, runId: string): Effect.Effect<string, never, FileSystem | Scope.Scope> {
  return removedIfEmpty(path.join(home, "worktrees", runId));
}

/** The same, under a name that no other has. */
export const newFolder = (parent: string, prefix: string): ReturnType<typeof worktreeFolder> =>
  Effect.suspend(() => removedIfEmpty(path.join(parent, `${prefix}${randomBytes(3).toString("hex")}`)));

function removedIfEmpty(given: string): ReturnType<typeof worktreeFolder> {
  return Effect.acquireRelease(Effect.succeed(given), (folder) =>
    Effect.ignore(
      Effect.gen(function* () {
        const fs = yield* FileSystem;
        if ((yield* fs.readDirectory(folder)).length === 0) yield* fs.remove(folder, { recursive: true });
      }),
    ),
  );
}

export const verifierIn = (
  { settings, stack: { projects }, confine, repository }: VerifierParts,
  where: Pick<VerifierOptions, "folder" | "onWarning" | "onCommand">,
): ReturnType<typeof openVerifier> =>
  openVerifier({ ...settings, ...where, repository, projects, confine, jobs: settings.verify.jobs });

/** A verifier for a check that belongs to no run, and a folder beside its worktrees. */
export function borrowVerifier(
  parts: VerifierParts,
  onWarning: VerifierOptions["onWarning"],
): Effect.Effect<Verifier & { readonly folder: string }, GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const folder = yield* worktreeFolder(parts.whereabouts.home, newRunId(yield* Clock.currentTimeMillis));
    return { ...(yield* verifierIn(parts, { folder, onWarning, onCommand: () => Effect.void })), folder };
  });
}
