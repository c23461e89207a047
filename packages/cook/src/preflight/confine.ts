import { createHash } from "node:crypto";
import path from "node:path";
import { checkoutsOf } from "@brunchkit/git-workspace";
import { findConfinement } from "@brunchkit/sandbox";
import type { ConfinePolicy } from "@brunchkit/verifier";
import * as Effect from "effect/Effect";
import { badEnvironment, type CookError } from "../cook-error.js";
import type { RunPolicy } from "../cook-options.js";
import { asCookError } from "./as-cook-error.js";
import type { Settings } from "./settings.js";
import { configFolder } from "./stored-key.js";
import type { Whereabouts } from "./whereabouts.js";

/** How commands are confined. Where they cannot be, `auto` warns and `on` refuses. */
export function chooseConfinement(
  wish: RunPolicy["confine"],
  whereabouts: Whereabouts,
  { confine, services }: Settings,
): Effect.Effect<{ confine: ConfinePolicy | undefined; warnings: string[] }, CookError> {
  return Effect.gen(function* () {
    if (wish === "off") return { confine: undefined, warnings: [] };
    const { program, repository, root, home, worktrees } = whereabouts;
    const support = yield* findConfinement(program.env);
    if (support.backend === undefined) {
      const { reason, fix } = support;
      if (wish === "on")
        return yield* Effect.fail(
          badEnvironment("no-confinement", `--confine on needs a sandbox, and ${reason}.`, fix),
        );
      const warning = `Agents and tests run unconfined, with your rights, because ${reason}. ${fix}`;
      return { confine: undefined, warnings: [warning] };
    }
    const absolute = (file: string): string => placeOf(file, whereabouts);
    const checkouts = repository
      ? [repository.commonDir, ...(yield* Effect.mapError(checkoutsOf(repository), asCookError))]
      : [];
    return {
      confine: {
        backend: support.backend,
        caches: cachesFolder(whereabouts),
        writable: confine.write.map(absolute),
        readable: confine.read?.map(absolute),
        hidden: [root, ...checkouts, home, worktrees, configFolder(program.env), ...confine.hide.map(absolute)],
        // Services often listen on the machine's own loopback, as a container's published ports do.
        privateLoopback: support.backend === "bubblewrap" && confine.network !== "host" && services === undefined,
      },
      warnings: [],
    };
  });
}

/** Where a path under `confine` is. */
export const placeOf = (file: string, { root, program }: Whereabouts): string =>
  path.resolve(
    root,
    file.replace(/^~(?=\/|$)/, () => program.env["HOME"] ?? "~"),
  );

/** Names a repository, from any of its checkouts, among the user's others. */
export function keyOf({ repository, root }: Whereabouts): string {
  return createHash("sha256")
    .update(repository?.commonDir ?? root)
    .digest("hex")
    .slice(0, 16);
}

/** Each repository has its own, so that one whose code is not to be trusted cannot spoil another's packages. */
const cachesFolder = (whereabouts: Whereabouts): string => path.join(whereabouts.home, "caches", keyOf(whereabouts));
