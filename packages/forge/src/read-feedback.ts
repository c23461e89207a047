import * as Effect from "effect/Effect";
import { badInput } from "./forge-error.js";
import type { FailingCheck } from "./forge.js";
import { type ForgeOptions, inRepository } from "./in-repository.js";
import { headOf, openForge } from "./open-forge.js";
import { chooseRemotes, type Route } from "./remotes/choose-remotes.js";
import { holds } from "./remotes/history.js";
import { feedbackText, type LoggedCheck } from "./text/feedback-text.js";

/** One fault often fails a whole matrix of jobs alike, and a log can be large. */
const MAX_LOGS = 5;

/**
 * Reads what is open on a pushed branch's pull request as one bounded text. `count` is the number of threads, reviews
 * and failing checks in it. `isAhead` says that the pull request has commits that the branch `local` lacks. Rejects with a `ForgeError`.
 */
export function readFeedback(
  options: ForgeOptions & Route & { readonly branch: string; readonly local: string },
): Promise<{ text: string; url: string; count: number; isAhead: boolean }> {
  return inRepository(options, (repository) =>
    Effect.gen(function* () {
      const remotes = yield* chooseRemotes(repository, options);
      const forge = openForge(repository, remotes.upstream.address);
      const found = yield* forge.find(headOf(remotes, options.branch));
      if (!found)
        return yield* badInput(
          "no-pull-request",
          `The branch ${options.branch} has no open pull request.`,
          "Open one with `brunch pr`.",
        );
      const feedback = yield* forge.feedback(found);
      const logged = new Set(feedback.checks.filter(({ log }) => log).slice(0, MAX_LOGS));
      const withLog = (check: FailingCheck): Effect.Effect<LoggedCheck> =>
        check.log && logged.has(check)
          ? Effect.match(check.log, {
              onSuccess: (log) => ({ ...check, log }),
              onFailure: ({ message }) => ({ ...check, log: "", problem: message }),
            })
          : Effect.succeed({ ...check, log: "" });
      const checks = yield* Effect.forEach(feedback.checks, withLog, { concurrency: 3 });
      const isAhead =
        /^[0-9a-f]+$/.test(found.commit) && !(yield* holds(repository, `refs/heads/${options.local}`, found.commit));
      return { ...feedbackText({ ...feedback, checks }, found.url), url: found.url, isAhead };
    }),
  );
}
