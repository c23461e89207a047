import { type GitError, isAncestor, type Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { moveCheckout, settleMove } from "./checkout/move-checkout.js";
import { type Checkout, readCheckout } from "./checkout/read-checkout.js";

/**
 * Moves the user's branch and files forward to a commit, if the checkout is still as it was seen. Gives the reason if
 * it did not. It is a `moveCheckout` of `owner`'s, and first finishes any that was killed.
 */
export function fastForward(
  repository: Repository,
  { from, to, owner = "fast-forward" }: { from: Checkout; to: string; owner?: string },
): Effect.Effect<string | undefined, GitError> {
  return Effect.gen(function* () {
    const earlier = yield* settleMove(repository, { owner, wish: "finish" });
    if (earlier.outcome === "stuck") return earlier.reason;
    const now = yield* readCheckout(repository);
    if (now.branch === from.branch && now.commit === to) return undefined;
    if (JSON.stringify(now) !== JSON.stringify(from)) return "The checkout changed meanwhile.";
    const { branch, commit } = now;
    if (branch === undefined || commit === undefined) return "No branch with commits is checked out.";
    if (!(yield* isAncestor(repository, commit, to))) return `${to} does not descend from ${branch}.`;
    return yield* moveCheckout(repository, { owner, from, to: { branch, commit: to } });
  });
}
