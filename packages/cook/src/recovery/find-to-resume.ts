import { existsSync } from "node:fs";
import { checkoutRoot, rootOfRun, stateFolder } from "@brunchkit/state-folder";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import type { CookError } from "../cook-error.js";
import { findWhereabouts, type Whereabouts } from "../preflight/whereabouts.js";
import { findRun, type RunQuery } from "../run/load-run.js";

/**
 * Finds a run, and the checkout to carry it on in. That is its own, whichever worktree the command was given in, since
 * its plan, its settings and the files that it copies are there.
 */
export function findToResume(
  query: RunQuery,
): Effect.Effect<{ folder: string; whereabouts: Whereabouts; warnings: string[] }, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { folder, whereabouts } = yield* findRun(query);
    const { env = process.env } = query;
    const root = rootOfRun(folder);
    if (!existsSync(root) || stateFolder(root, env) !== whereabouts.state) {
      const warning = `The run was begun in ${root}, which is no longer a checkout of this repository, so it goes on in ${whereabouts.root}. To edit its plan, name the file with --plan.`;
      return { folder, whereabouts, warnings: [warning] };
    }
    const isHere = (checkoutRoot(root, env) ?? root) === whereabouts.root;
    return { folder, whereabouts: isHere ? whereabouts : yield* findWhereabouts(root, env), warnings: [] };
  });
}
