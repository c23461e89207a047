import { checkoutNeeds, type Repository } from "@brunchkit/git-workspace";
import { viewCommit } from "@brunchkit/verifier";
import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { CookError } from "../cook-error.js";
import { asCookError } from "../preflight/as-cook-error.js";
import { equip, type Preflight } from "../preflight/preflight.js";
import { chooseStack } from "../preflight/stack.js";
import type { RunStarted } from "../run/run-event.js";
import { untrusted } from "../trust/trusted.js";

type Given = Pick<
  Preflight,
  "whereabouts" | "plan" | "planFile" | "earlierFiles" | "specFiles" | "policy" | "settings"
> & {
  readonly repository: Repository;
};

/** The preflight of a run that has begun, with a plan and terms that may be new. Its base is the one that it had. */
export function preflightAgain(
  { repository, ...given }: Given,
  { start, base, projects, settings: approved }: RunStarted,
): Effect.Effect<Preflight, CookError, FileSystem> {
  return Effect.gen(function* () {
    const { plan, settings } = given;
    const { listing } = yield* viewCommit(repository, start);
    // What was detected then holds now, whatever a later version of Brunch would make of the same files.
    const recorded = projects.filter(
      ({ root }) =>
        !settings.projects.some((project) => project.root === root) && (root !== "" || plan.profile === undefined),
    );
    const stack = yield* Either.mapLeft(
      chooseStack(plan, {
        settings: { ...settings, projects: [...settings.projects, ...recorded] },
        base: listing,
        here: "",
      }),
      (findings) => new CookError("input", findings),
    );
    const usesLfs = given.policy.workers !== undefined && (yield* checkoutNeeds(repository, start)).usesLfs;
    const use = { roles: [], checks: true, confine: given.policy.confine };
    return yield* equip({
      ...given,
      stack,
      origin: { repository, base, listing, usesLfs, warnings: [] },
      warnings: [],
      untrusted: yield* untrusted(given.whereabouts, settings, { use, approved }),
    });
  }).pipe(Effect.mapError(asCookError));
}
