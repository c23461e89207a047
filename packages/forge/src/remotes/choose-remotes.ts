import { quote } from "@brunchkit/documents/internal";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { badInput, type ForgeError } from "../forge-error.js";
import { type GitConfig, readGitConfig, readRemote, type Remote, remoteNames } from "./remote.js";

/** Where a branch is pushed, and where its pull request and the issues are. With a fork, the two differ. */
export interface Remotes {
  readonly push: Remote;
  readonly upstream: Remote;
}

/** What is known of a branch's way to the forge. */
export interface Route {
  readonly branch?: string | undefined;
  readonly base?: string | undefined;
  /** The remote to push to, if the user has named one. */
  readonly remote?: string | undefined;
}

/** Chooses both remotes by git's and `gh`'s own settings, and then by the usual names. */
export function chooseRemotes(repository: Repository, route: Route): Effect.Effect<Remotes, ForgeError | GitError> {
  return Effect.gen(function* () {
    const config = yield* readGitConfig(repository);
    const names = remoteNames(config);
    if (names.length === 0)
      return yield* badInput("no-remote", "This repository has no remote.", "Add one: git remote add origin URL");
    const listed = `The remotes are ${names.join(", ")}.`;
    if (route.remote !== undefined && !names.includes(route.remote))
      return yield* badInput("no-remote", `There is no remote ${quote(route.remote)}.`, listed);
    const name = pushRemoteName(config, route);
    if (name === undefined) {
      const hint = `${listed} Choose one: git config remote.pushDefault NAME`;
      return yield* badInput("no-remote", "Nothing says which remote to push to.", hint);
    }
    const push = yield* readRemote(repository, config, { name, pushing: true });
    for (const each of upstreamNames(config, route)) {
      const upstream = yield* readRemote(repository, config, { name: each });
      // A pull request cannot cross from one forge to another.
      if (upstream.address?.host === push.address?.host) return { push, upstream };
    }
    return { push, upstream: push };
  });
}

function pushRemoteName(config: GitConfig, { branch, base, remote }: Route): string | undefined {
  const names = remoteNames(config);
  const tracked = config.get(`branch.${base}.remote`);
  return [
    remote,
    config.get(`branch.${branch}.pushremote`),
    config.get(`branch.${base}.pushremote`),
    config.get("remote.pushdefault"),
    // A fork's main often tracks the original, to which its owner cannot push.
    tracked === "upstream" ? undefined : tracked,
    "origin",
    tracked,
    names.length === 1 ? names[0] : undefined,
  ].find((name) => name !== undefined && names.includes(name));
}

/** The remotes that may have the issues and pull requests, the likeliest first. */
export function upstreamNames(config: GitConfig, { base }: Route): string[] {
  const names = remoteNames(config);
  // This is what `gh repo set-default` writes.
  const chosen = names.filter((name) =>
    ["gh", "glab"].some((by) => config.get(`remote.${name}.${by}-resolved`) === "base"),
  );
  const usual = ["upstream", config.get(`branch.${base}.remote`) ?? "", "origin", ...(names.length === 1 ? names : [])];
  return [...new Set([...chosen, ...usual])].filter((name) => names.includes(name));
}
