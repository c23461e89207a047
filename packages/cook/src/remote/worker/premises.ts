import { createHash } from "node:crypto";
import { hostname } from "node:os";
import path from "node:path";
import { type GitError, moveRef, reclaimWorktrees, type Repository } from "@brunchkit/git-workspace";
import type { Environment } from "@brunchkit/sandbox";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import type * as Scope from "effect/Scope";
import { badEnvironment, badInput, type CookError } from "../../cook-error.js";
import { configFolder } from "../../preflight/stored-key.js";
import { findWhereabouts, type Whereabouts } from "../../preflight/whereabouts.js";
import { holdRun } from "../../run/hold.js";
import { keptRef } from "../../run/names.js";

/** Where a worker works. */
export interface Premises {
  readonly name: string;
  readonly whereabouts: Whereabouts;
  readonly repository: Repository;
  /** For worktrees, and this worker's alone. */
  readonly folder: string;
  /** The files that hold its way into the server. */
  readonly hidden: readonly string[];
}

/** An agent that had these could give orders to every worker. */
const COURIER_SECRET = /^TEMPORAL_(API_KEY|CODEC_AUTH|TLS_CLIENT_KEY_|GRPC_META_)/;

function courierFiles(env: Environment): string[] {
  const folders = [path.dirname(configFolder(env)), path.join(env["HOME"] ?? "/", "Library/Application Support")];
  return [
    ...folders.map((folder) => path.join(folder, "temporalio")),
    ...[env["TEMPORAL_CONFIG_FILE"], env["TEMPORAL_TLS_CLIENT_KEY_PATH"]].flatMap((file) =>
      file ? path.resolve(file) : [],
    ),
  ];
}

/** Takes the first of a clone's numbered folders that no living worker holds, and clears what a dead one left there. */
export function openPremises(
  dir: string | undefined,
  env: Environment,
): Effect.Effect<Premises, CookError | GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const kept = Object.entries(env).filter(([name]) => !COURIER_SECRET.test(name));
    const whereabouts = yield* findWhereabouts(dir, Object.fromEntries(kept));
    const { repository, home } = whereabouts;
    if (!repository) {
      const hint = "Clone the project, or the remote that runs are given, and start the worker in the clone.";
      return yield* Effect.fail(badInput("not-a-repository", `${whereabouts.dir} is not in a git repository.`, hint));
    }
    if (`${home}/`.startsWith(`${repository.root}/`)) {
      const message = `Brunch's state folder ${home} is inside the clone.`;
      return yield* Effect.fail(
        badEnvironment("state-in-repository", message, "Set BRUNCH_HOME to a folder outside it."),
      );
    }
    const clone = createHash("sha256").update(repository.commonDir).digest("hex").slice(0, 12);
    for (let number = 1; ; number += 1) {
      const place = path.join(home, "workers", `${clone}-${number}`);
      const held = yield* Effect.either(holdRun(place));
      if (Either.isLeft(held) && held.left.findings[0]?.code === "run-held") continue;
      yield* held;
      const folder = path.join(place, "worktrees");
      yield* reclaim(repository, folder);
      return { name: `${hostname()}:${process.pid}`, whereabouts, repository, folder, hidden: courierFiles(env) };
    }
  });
}

/** Each folder in there is named for its run, and then a plus sign. */
function reclaim(repository: Repository, folder: string): Effect.Effect<void, GitError, FileSystem> {
  return Effect.gen(function* () {
    for (const name of yield* Effect.orElseSucceed((yield* FileSystem).readDirectory(folder), () => [])) {
      const [runId = name] = name.split("+");
      yield* reclaimWorktrees(repository, {
        folder: path.join(folder, name),
        edited: ["agent"],
        keep: (commit) => moveRef(repository, keptRef(runId, commit), { to: commit }),
      });
    }
  });
}
