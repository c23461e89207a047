import { quote } from "@brunchkit/documents/internal";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { badInput, type ForgeError } from "./forge-error.js";
import { type ForgeOptions, inRepository } from "./in-repository.js";
import { type IssueReference, parseIssueReference } from "./issue-reference.js";
import { hostIn, openForge } from "./open-forge.js";
import type { Address } from "./remotes/address.js";
import { upstreamNames } from "./remotes/choose-remotes.js";
import { readGitConfig, readRemote, remoteNames } from "./remotes/remote.js";
import { issueText } from "./text/issue-text.js";

/** Reads an issue as one bounded text, whose first line is its title. Rejects with a `ForgeError`. */
export function readIssue({
  reference,
  ...options
}: ForgeOptions & { readonly reference: string }): Promise<{ text: string; url: string }> {
  return inRepository(options, (repository) =>
    Effect.gen(function* () {
      const named = parseIssueReference(reference);
      if (!named)
        return yield* badInput(
          "bad-issue",
          `${quote(reference)} names no issue.`,
          "Give 12, owner/repo#12 or its URL.",
        );
      const issue = yield* openForge(repository, yield* addressOf(repository, named)).issue(named.number);
      if (/\/pull\/\d+$/.test(issue.url)) {
        const hint = "For the review comments on a run's pull request, use `brunch revise --from-pr`.";
        return yield* badInput("bad-issue", `${issue.url} is a pull request, and not an issue.`, hint);
      }
      return { text: issueText(issue), url: issue.url };
    }),
  );
}

function addressOf(
  repository: Repository,
  { host, path }: IssueReference,
): Effect.Effect<Address | undefined, ForgeError | GitError> {
  return Effect.gen(function* () {
    const { env } = repository.program;
    const config = yield* readGitConfig(repository);
    const names = new Set([...upstreamNames(config, {}), ...remoteNames(config)]);
    const remotes = yield* Effect.forEach(names, (name) => readRemote(repository, config, { name }));
    const addresses = remotes.flatMap(({ address }) => address ?? []);
    if (path === undefined) return addresses[0];
    const own = [...addresses.map((each) => each.host), hostIn(env, "GH_HOST"), hostIn(env, "GITLAB_HOST")];
    if (host === undefined) return { host: own.find(Boolean) ?? "github.com", path };
    // Both programs send a token from the environment to whichever host they are given.
    if (host === "github.com" || own.includes(host)) return { host, path };
    return yield* badInput(
      "unknown-forge",
      `No remote of this repository is on ${host}, so Brunch does not ask it.`,
      `If you are signed in there, set GH_HOST or GITLAB_HOST to ${host}.`,
    );
  });
}
