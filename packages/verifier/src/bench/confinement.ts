import path from "node:path";
import type { Confinement, Environment } from "@brunchkit/sandbox";
import type { ConfinePolicy, VerifierOptions } from "../options.js";

const CREDENTIALS = [
  [".ssh", ".gnupg", ".netrc", ".git-credentials", ".password-store", ".local/share/keyrings", "Library/Keychains"],
  [".config/git/credentials"],
  [".aws", ".azure", ".kube", ".docker", ".config/gcloud", ".config/gh", ".config/op", ".config/anthropic"],
].flat();
/** Installs, and agents that add dependencies, need these. Tests do not. */
const REGISTRY_CREDENTIALS = [".npmrc", ".yarnrc.yml", ".pypirc", ".cargo/credentials", ".cargo/credentials.toml"];
/** Agents need their own logins. Tests do not. */
const AGENT_LOGINS = [".claude", ".claude.json", ".codex", ".gemini", ".local/share/opencode"];

/** Folders under the user's home, and the variables that put them elsewhere. The most particular comes first. */
const MOVED_BY = [
  [".cache/go-build", "GOCACHE"],
  ["go/pkg/mod", "GOMODCACHE"],
  ["go", "GOPATH"],
  [".cargo", "CARGO_HOME"],
  [".npm", "npm_config_cache"],
  [".cache", "XDG_CACHE_HOME"],
  [".local/share", "XDG_DATA_HOME"],
] as const;

/** The user's package caches, which confined commands may write to. */
export function cacheFolders({ repository, projects }: VerifierOptions): string[] {
  const { env } = repository.program;
  const caches = projects
    .flatMap(({ profile }) => profile.caches)
    .filter((folder) => process.platform === "darwin" || !folder.startsWith("Library/"));
  const placeOf = (folder: string): string[] => {
    const [usual, name = ""] =
      MOVED_BY.find(([start, variable]) => `${folder}/`.startsWith(`${start}/`) && env[variable]) ?? [];
    const moved = usual === undefined ? [] : [path.join(env[name] ?? "", folder.slice(usual.length))];
    // Not every tool heeds every variable.
    return [...moved, ...(env["HOME"] ? [path.join(env["HOME"], folder)] : [])];
  };
  return caches.flatMap(placeOf);
}

/**
 * What a command may reach: only itself; the machine's network; that with the user's settings for registries, less
 * their credentials; or those too.
 */
export type Access = "loopback" | "network" | "downloads" | "registries";

/** What a command in a worktree may touch, if commands are confined at all. */
export function confinementFor(
  options: VerifierOptions,
  { worktree, scratch, access }: { worktree: string; scratch: string; access: Access },
): Confinement | undefined {
  const { confine, repository } = options;
  if (!confine) return undefined;
  const { writable, readOnly, ...rest } = confinementOf(confine, {
    env: repository.program.env,
    installing: access === "registries",
  });
  return {
    ...rest,
    privateLoopback: access === "loopback" && confine.privateLoopback === true,
    writable: [worktree, scratch, ...cacheFolders(options), ...writable],
    readOnly: [path.join(worktree, ".git"), ...[repository.root, repository.commonDir].filter(isUnderTmp), ...readOnly],
  };
}

/** A confinement with the user's credentials hidden, and no folder of its own yet. Agents count as `installing`. */
export function confinementOf(
  policy: ConfinePolicy,
  { env, installing }: { env: Environment; installing: boolean },
): Confinement {
  const { HOME, PATH = "" } = env;
  const secrets = [...CREDENTIALS, ...(installing ? [] : [...REGISTRY_CREDENTIALS, ...AGENT_LOGINS])];
  const toolchains = PATH.split(path.delimiter).map((folder) =>
    path.dirname(folder) === "/tmp" ? folder : path.dirname(folder),
  );
  return {
    backend: policy.backend,
    writable: policy.writable,
    readOnly: [HOME ?? "", ...toolchains].filter(isUnderTmp),
    hidden: [...(HOME ? secrets.map((name) => path.join(HOME, name)) : []), ...policy.hidden],
  };
}

/** The private temporary folder would hide a home, a repository or a toolchain that is kept there. */
const isUnderTmp = (folder: string): boolean => folder.startsWith("/tmp/");
