import path from "node:path";
import type { Confinement } from "@brunchkit/sandbox";
import type { VerifierOptions } from "../options.js";

const CREDENTIALS = [
  [".ssh", ".gnupg", ".netrc", ".git-credentials", ".password-store", ".local/share/keyrings", "Library/Keychains"],
  [".config/git/credentials"],
  [".aws", ".azure", ".kube", ".docker", ".config/gcloud", ".config/gh", ".config/op", ".config/anthropic"],
].flat();
/** Installs, and agents that add dependencies, need these. Tests do not. */
const REGISTRY_CREDENTIALS = [".npmrc", ".yarnrc.yml", ".pypirc", ".cargo/credentials", ".cargo/credentials.toml"];
/** Agents need their own logins. Tests do not. */
const AGENT_LOGINS = [".claude", ".claude.json", ".codex", ".gemini", ".local/share/opencode"];

/** The user's package caches, which confined commands may write to. */
export function cacheFolders({ repository, projects }: VerifierOptions): string[] {
  const { HOME } = repository.program.env;
  const caches = projects
    .flatMap(({ profile }) => profile.caches)
    .filter((folder) => process.platform === "darwin" || !folder.startsWith("Library/"));
  return HOME ? caches.map((folder) => path.join(HOME, folder)) : [];
}

/** What a command in a worktree may touch, if commands are confined at all. */
export function confinementFor(
  options: VerifierOptions,
  { worktree, scratch, installing }: { worktree: string; scratch: string; installing: boolean },
): Confinement | undefined {
  const { confine, repository } = options;
  if (!confine) return undefined;
  const { HOME, PATH = "" } = repository.program.env;
  const secrets = [...CREDENTIALS, ...(installing ? [] : [...REGISTRY_CREDENTIALS, ...AGENT_LOGINS])];
  // The private temporary folder would hide a home, a repository or a toolchain that is kept under /tmp.
  const toolchains = PATH.split(path.delimiter).map((folder) =>
    path.dirname(folder) === "/tmp" ? folder : path.dirname(folder),
  );
  const underTmp = [HOME ?? "", repository.root, repository.commonDir, ...toolchains].filter((folder) =>
    folder.startsWith("/tmp/"),
  );
  return {
    backend: confine.backend,
    writable: [worktree, scratch, ...cacheFolders(options), ...confine.writable],
    readOnly: [path.join(worktree, ".git"), ...underTmp],
    hidden: [...(HOME ? secrets.map((name) => path.join(HOME, name)) : []), ...confine.hidden],
  };
}
