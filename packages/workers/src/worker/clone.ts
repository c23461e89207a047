import { hostname } from "node:os";
import path from "node:path";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import {
  configFolder,
  type CookError,
  failOnEnvironment,
  failOnInput,
  findLocations,
  type Locations,
} from "@brunchkit/project/internal";
import { holdRun } from "@brunchkit/run-store/internal";
import type { Environment } from "@brunchkit/sandbox/internal";
import { digestOf } from "@brunchkit/state-folder/internal";
import { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { reclaim, refsOf, worktreesIn } from "./reclaim.js";

/** Where a worker works. */
export interface WorkerClone {
  readonly name: string;
  readonly locations: Locations;
  readonly repository: Repository;
  /** For worktrees, and this worker's alone. */
  readonly folder: string;
  /** How the names of its refs begin, among a run's. */
  readonly refs: string;
  /** The refs under which it has put the unfinished work of workers that died in this clone. */
  readonly kept: readonly string[];
  /** The files that hold its way into the server. */
  readonly hidden: readonly string[];
}

/** An agent that had these could give orders to every worker. */
const TRANSPORT_SECRET = /^TEMPORAL_(API_KEY|CODEC_AUTH|TLS_CLIENT_KEY_|GRPC_META_)/;

function transportFiles(env: Environment): string[] {
  const folders = [path.dirname(configFolder(env)), path.join(env["HOME"] ?? "/", "Library/Application Support")];
  return [
    ...folders.map((folder) => path.join(folder, "temporalio")),
    ...[env["TEMPORAL_CONFIG_FILE"], env["TEMPORAL_TLS_CLIENT_KEY_PATH"]].flatMap((file) =>
      file ? path.resolve(file) : [],
    ),
  ];
}

/** Clears what dead workers left in a clone's numbered folders, and takes the first that no living one holds. */
export function openClone(
  dir: string | undefined,
  env: Environment,
): Effect.Effect<WorkerClone, CookError | GitError, FileSystem | Scope.Scope> {
  return Effect.gen(function* () {
    const allowed = Object.entries(env).filter(([name]) => !TRANSPORT_SECRET.test(name));
    const locations = yield* findLocations(dir, Object.fromEntries(allowed));
    const { repository, home, worktrees } = locations;
    if (!repository) {
      const hint = "Clone the project, or the remote that runs are given, and start the worker in the clone.";
      return yield* failOnInput("not-a-repository", `${locations.dir} is not in a git repository.`, hint);
    }
    if (`${home}/`.startsWith(`${repository.root}/`)) {
      const message = `Brunch's state folder ${home} is inside the clone.`;
      return yield* failOnEnvironment("state-in-repository", message, "Set BRUNCH_HOME to a folder outside it.");
    }
    const clone = digestOf(repository.commonDir).slice(0, 12);
    const parent = path.join(worktrees.startsWith(`${home}/`) ? home : worktrees, "workers");
    const kept: string[] = [];
    for (const folder of new Set([parent, path.join(home, "workers")]))
      for (const name of yield* Effect.orElseSucceed((yield* FileSystem).readDirectory(folder), () => []))
        if (name.startsWith(`${clone}-`))
          kept.push(...((yield* Effect.scoped(takeOver(repository, path.join(folder, name)))) ?? []));
    for (let number = 1; ; number += 1) {
      const slot = path.join(parent, `${clone}-${number}`);
      const found = yield* takeOver(repository, slot);
      if (!found) continue;
      return {
        name: `${hostname()}:${process.pid}`,
        locations,
        repository,
        folder: worktreesIn(slot),
        refs: refsOf(slot),
        hidden: transportFiles(env),
        kept: [...kept, ...found],
      };
    }
  });
}

/** Holds a numbered folder until the scope closes, and reclaims it. Undefined if a living worker has it. */
function takeOver(
  repository: Repository,
  slot: string,
): Effect.Effect<string[] | undefined, CookError | GitError, FileSystem | Scope.Scope> {
  return Effect.matchEffect(holdRun(slot), {
    onSuccess: () => reclaim(repository, slot),
    onFailure: (error) => (error.findings[0]?.code === "run-held" ? Effect.succeed(undefined) : Effect.fail(error)),
  });
}
