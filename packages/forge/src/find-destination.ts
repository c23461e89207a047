import { quote } from "@brunchkit/documents/internal";
import type { GitError, Repository } from "@brunchkit/git-workspace";
import * as Effect from "effect/Effect";
import { badInput, type ForgeError } from "./forge-error.js";
import type { Forge, Head, PullRequest } from "./forge.js";
import { headOf, openForge } from "./open-forge.js";
import { withoutCredentials } from "./remotes/address.js";
import { chooseRemotes } from "./remotes/choose-remotes.js";
import { branchMeantBy, readBranches } from "./remotes/remote-branches.js";
import { readGitConfig, type Remote } from "./remotes/remote.js";

/** A branch to publish, under the name that it is to have on the remote. */
export interface Wanted {
  readonly branch: string;
  readonly remote?: string | undefined;
  /** The base that the user named, which must exist. */
  readonly base?: string | undefined;
  /** Local names for the base if they named none, the likeliest first. */
  readonly likelyBases: readonly string[];
}

/** Where a branch and its pull request would go, and what is there now. */
export interface Destination {
  readonly forge: Forge;
  readonly head: Head;
  /** The remote to push to, and its address without credentials. */
  readonly remote: string;
  readonly address: string;
  /** The commit that the branch is at there, if it has been pushed. */
  readonly at: string | undefined;
  readonly base: string;
  readonly baseAt: string | undefined;
  /** The address of the repository that has the base, if the branch goes to a fork of it. */
  readonly upstream: string | undefined;
  readonly open: PullRequest | undefined;
  /** What is public already. */
  readonly published: { readonly commits: readonly string[]; readonly remotes: readonly string[] };
}

/** Asks the forge and the remotes, and changes nothing. So it also finds a `gh` that is missing or signed out. */
export function findDestination(
  repository: Repository,
  wanted: Wanted,
): Effect.Effect<Destination, ForgeError | GitError> {
  return Effect.gen(function* () {
    const { branch, likelyBases } = wanted;
    const remotes = yield* chooseRemotes(repository, { ...wanted, base: wanted.base ?? likelyBases[0] });
    const { push, upstream } = remotes;
    const forge = openForge(repository, upstream.address);
    const head = headOf(remotes, branch);
    const open = yield* forge.find(head);
    const ours = yield* readBranches(repository, push);
    const isOne = upstream.name === push.name && !head.fork;
    const theirs = isOne ? ours : yield* readBranches(repository, upstream);

    const config = yield* readGitConfig(repository);
    const meant = (name: string): string | undefined => branchMeantBy(name, theirs, config);
    const base =
      wanted.base === undefined
        ? open?.base || (likelyBases.map(meant).find(Boolean) ?? theirs.defaultBranch)
        : meant(wanted.base);
    if (base === undefined) {
      const name = wanted.base ?? likelyBases[0];
      return yield* badInput(
        "no-base",
        `${upstream.name} has no branch ${name === undefined ? "" : `${quote(name)} `}for the pull request to be against.`,
        "Push that branch first, or name another with --base.",
      );
    }
    if ([base, ours.defaultBranch].includes(branch))
      return yield* badInput(
        "bad-branch",
        `A push to ${branch} would put the work there with no review.`,
        "Name another branch with --branch.",
      );
    return {
      forge,
      head,
      remote: push.name,
      address: shown(push),
      at: ours.heads.get(branch),
      base,
      baseAt: theirs.heads.get(base),
      upstream: head.fork && shown(upstream),
      open,
      published: {
        commits: [...new Set([...ours.heads.values(), ...theirs.heads.values()])],
        remotes: [push.name, upstream.name],
      },
    };
  });
}

const shown = ({ address, url }: Remote): string =>
  address ? `${address.host}/${address.path}` : withoutCredentials(url);
