import { readCheckout } from "@brunchkit/promotion";
import * as Effect from "effect/Effect";
import { findWhereabouts } from "../preflight/whereabouts.js";
import { someOf } from "../report/wording.js";
import { toPromise } from "../to-promise.js";
import type { LandOptions } from "./land.js";

/** The branch that a landing would go to now, and what would have it refused, with the remedy. */
export interface LandingOutlook {
  readonly onto?: string | undefined;
  readonly obstacle?: string | undefined;
}

/** Looks at the checkout. It is only a forecast: `land` decides, and if git fails, that is for the run to report. */
export function landingOutlook({
  dir,
  env = process.env,
  signal,
}: Pick<LandOptions, "dir" | "env" | "signal">): Promise<LandingOutlook> {
  const looking = Effect.gen(function* () {
    const { repository } = yield* findWhereabouts(dir, env);
    if (!repository) return {};
    const { branch: onto, changed, busy } = yield* readCheckout(repository);
    if (onto === undefined) return { obstacle: "HEAD is detached. Switch to a branch" };
    if (busy) return { onto, obstacle: "a merge, cherry-pick or revert is under way. Finish or abort it" };
    if (changed.length === 0) return { onto };
    return { onto, obstacle: `there are uncommitted changes (${someOf(changed, 3)}). Commit or stash them` };
  });
  return toPromise(
    Effect.orElseSucceed(looking, (): LandingOutlook => ({})),
    signal,
  );
}
