import { execFileSync } from "node:child_process";
import path from "node:path";
import * as Effect from "effect/Effect";
import { runEffect } from "../../../tools/testing/run-effect.js";
import type { ScratchRepository } from "../../../tools/testing/scratch-repository.js";
import { findGit, findRepository, openPool } from "../src/index.js";
import type { PoolOptions } from "../src/worktrees/pool.js";

export const poolOf = (repo: ScratchRepository, options: Partial<PoolOptions> = {}, env = {}) =>
  Effect.gen(function* () {
    const repository = yield* findRepository(yield* findGit({ ...repo.env, ...env }), repo.dir);
    return yield* openPool(repository!, { folder: path.join(repo.outside, "pool"), ...options });
  });

/** Runs a shell line in a leased worktree, and snapshots the result. */
export const snapshotAfter = (
  repo: ScratchRepository,
  shell: string,
  { large, ...options }: Partial<PoolOptions> & { large?: string[] } = {},
  env?: object,
) =>
  runEffect(
    Effect.gen(function* () {
      const lease = yield* (yield* poolOf(repo, options, env)).lease("HEAD", { large });
      execFileSync("sh", ["-ec", shell], { cwd: lease.path, env: repo.env, stdio: "pipe" });
      return yield* lease.snapshot;
    }),
  );
