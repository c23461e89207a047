import { existsSync } from "node:fs";
import { type CookError, findLocations, type Locations } from "@brunchkit/project/internal";
import type { RunQuery } from "@brunchkit/run-store";
import { findRun } from "@brunchkit/run-store/internal";
import { checkoutRoot, rootOfRun, stateFolder } from "@brunchkit/state-folder/internal";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";

/**
 * Finds a run, and the checkout to carry it on in. That is its own, whichever worktree the command was given in, since
 * its plan, its settings and the files that it copies are there.
 */
export function findToResume(
  query: RunQuery,
): Effect.Effect<{ folder: string; locations: Locations; warnings: string[] }, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { folder, locations } = yield* findRun(query);
    const { env = process.env } = query;
    const root = rootOfRun(folder);
    if (!existsSync(root) || stateFolder(root, env) !== locations.state) {
      const warning = `The run was begun in ${root}, which is no longer a checkout of this repository, so it goes on in ${locations.root}. To edit its plan, name the file with --plan.`;
      return { folder, locations, warnings: [warning] };
    }
    const isHere = (checkoutRoot(root, env) ?? root) === locations.root;
    return { folder, locations: isHere ? locations : yield* findLocations(root, env), warnings: [] };
  });
}
