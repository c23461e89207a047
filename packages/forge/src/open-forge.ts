import type { Repository } from "@brunchkit/git-workspace";
import type { Environment } from "@brunchkit/sandbox/internal";
import { openClient } from "./client.js";
import type { Forge, Head } from "./forge.js";
import { github } from "./github/github.js";
import { gitlab } from "./gitlab/gitlab.js";
import type { Address } from "./remotes/address.js";
import type { Remotes } from "./remotes/choose-remotes.js";

/** The forge at an address: GitLab if the host is named so or is `GITLAB_HOST`, and otherwise GitHub. */
export function openForge(repository: Repository, address: Address | undefined): Forge {
  const isGitLab =
    address && (address.host.includes("gitlab") || address.host === hostIn(repository.program.env, "GITLAB_HOST"));
  return isGitLab
    ? gitlab(openClient("glab", repository, address.host), address)
    : github(openClient("gh", repository, address?.host), address);
}

/** The host that a variable names, with or without a scheme. */
export const hostIn = (env: Environment, name: "GH_HOST" | "GITLAB_HOST"): string | undefined =>
  /^(?:\w+:\/\/)?([\w.-]+)/.exec(env[name] ?? "")?.[1]?.toLowerCase();

/** A branch on the push remote, as the upstream repository sees it. */
export function headOf({ push, upstream }: Remotes, branch: string): Head {
  const isFork = push.address?.path.toLowerCase() !== upstream.address?.path.toLowerCase();
  return { branch, fork: isFork ? push.address : undefined };
}
