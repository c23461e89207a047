import type { GitError, Repository } from "@brunchkit/git-workspace";
import { runCommand } from "@brunchkit/sandbox";
import * as Effect from "effect/Effect";
import { type Address, parseAddress } from "./address.js";

/** A git remote, as it is fetched from or as it is pushed to. */
export interface Remote {
  readonly name: string;
  /** What git connects to. It may hold a token. */
  readonly url: string;
  /** It is fetched from another address, to which its name would lead. */
  readonly isPushOnly: boolean;
  /** Undefined for a folder, which leaves `gh` to find the repository by its own settings. */
  readonly address: Address | undefined;
}

/** Git's settings, each with its last value. Section and key names are in lower case. */
export type GitConfig = ReadonlyMap<string, string>;

/** The settings that say where branches go. */
export function readGitConfig({ program, root }: Repository): Effect.Effect<GitConfig, GitError> {
  const asked = program.run(["config", "-z", "--get-regexp", String.raw`^(remote|branch)\.`], {
    cwd: root,
    allow: [1],
  });
  return Effect.map(asked, ({ stdout }) => {
    const entries = stdout.split("\0").map((entry) => entry.split("\n"));
    return new Map(entries.map(([key = "", value = ""]) => [key, value]));
  });
}

/** The names of the remotes. */
export const remoteNames = (config: GitConfig): string[] =>
  [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);

/** Finds where a remote leads, through git's `insteadOf` and SSH's aliases. */
export function readRemote(
  repository: Repository,
  config: GitConfig,
  { name, pushing = false }: { readonly name: string; readonly pushing?: boolean },
): Effect.Effect<Remote, GitError> {
  return Effect.gen(function* () {
    const getUrl = (...flags: string[]): Effect.Effect<string, GitError> =>
      Effect.map(
        repository.program.run(["remote", "get-url", ...flags, "--", name], { cwd: repository.root }),
        ({ stdout }) => stdout.trim(),
      );
    const fetchUrl = yield* getUrl();
    const url = pushing ? yield* getUrl("--push") : fetchUrl;
    const remote = { name, url, isPushOnly: url !== fetchUrl };
    // `insteadOf` may lead to a local mirror, and the forge is then the one that was written.
    const written = (pushing && config.get(`remote.${name}.pushurl`)) || config.get(`remote.${name}.url`);
    const found = parseAddress(url) ?? parseAddress(written ?? "");
    if (!found) return { ...remote, address: undefined };
    const host = found.overSsh ? yield* behindAlias(repository, found.host) : found.host;
    return { ...remote, address: { host: host.toLowerCase().replace(SIDE_DOOR, ""), path: found.path } };
  });
}

/** Both forges take SSH on port 443 under another name. */
const SIDE_DOOR = /^(?:ssh|altssh|www)\.(?=git(?:hub|lab)\.com$)/;

/** People with two accounts have hosts such as `github-work`. `ssh -G` reads their settings, and connects to nothing. */
function behindAlias({ root, program }: Repository, host: string): Effect.Effect<string> {
  return Effect.match(runCommand({ argv: ["ssh", "-G", host], cwd: root, env: program.env, timeoutMs: 10_000 }), {
    // An address in digits is a way to reach the host, and not what the forge is called.
    onSuccess: ({ stdout }) => /^hostname (\w[\w.-]*[a-z])$/im.exec(stdout)?.[1] ?? host,
    onFailure: () => host,
  });
}
