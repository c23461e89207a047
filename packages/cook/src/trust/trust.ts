import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import { CookError } from "../cook-error.js";
import type { CookOptions } from "../cook-options.js";
import { readSettings } from "../preflight/settings.js";
import { findWhereabouts } from "../preflight/whereabouts.js";
import { toPromise } from "../to-promise.js";
import type { Grant } from "./grants.js";
import { giveTrust, repositoryGrants, revokeTrust, untrusted } from "./trusted.js";

/** Whose `brunch.yaml` to trust. */
export interface TrustOptions extends Pick<CookOptions, "dir" | "env" | "signal"> {
  /** Shown the grants that are new, if there are any. */
  readonly approve: (grants: readonly Grant[]) => boolean | Promise<boolean>;
}

/** What a repository's `brunch.yaml` asks for, and how much of it is allowed. */
export interface Trust {
  readonly root: string;
  readonly grants: readonly (Grant & { readonly trusted: boolean })[];
}

/** Asks about the keys of `brunch.yaml` that need trust, and records a yes. Rejects with a `CookError`. */
export function trust({ dir, env = process.env, signal, approve }: TrustOptions): Promise<Trust> {
  const asking = Effect.gen(function* () {
    const whereabouts = yield* findWhereabouts(dir, env);
    const settings = yield* Either.mapLeft(readSettings(whereabouts), (findings) => new CookError("input", findings));
    const unseen = yield* untrusted(whereabouts, settings);
    const isAllowed = unseen.length > 0 && (yield* Effect.promise(async () => approve(unseen)));
    if (isAllowed) yield* giveTrust(whereabouts, unseen);
    const isRefused = (grant: Grant): boolean =>
      !isAllowed && unseen.some(({ key, value }) => key === grant.key && value === grant.value);
    const grants = repositoryGrants(whereabouts, settings).map((grant) => ({ ...grant, trusted: !isRefused(grant) }));
    return { root: whereabouts.root, grants };
  });
  return toPromise(asking, signal);
}

/** Forgets all that the user has trusted in a repository. Rejects with a `CookError`. */
export const distrust = ({ dir, env = process.env }: Pick<TrustOptions, "dir" | "env"> = {}): Promise<void> =>
  toPromise(Effect.flatMap(findWhereabouts(dir, env), revokeTrust));
