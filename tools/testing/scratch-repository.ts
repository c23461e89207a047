import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder, writeFiles } from "./scratch-folder.js";

/** A real repository in a scratch folder, with a home of its own. */
export interface ScratchRepository {
  /** The scratch folder, which holds the repository and its home. */
  readonly outside: string;
  readonly dir: string;
  /** A scrubbed environment with no git identity. */
  readonly env: Record<string, string>;
  git(...args: string[]): string;
  /** Writes files and commits everything. Gives the commit's id. */
  commit(files: Parameters<typeof writeFiles>[1], message?: string): string;
  show(ref: string, file: string): string;
  files(ref: string): string[];
  /** Everything of the user's that Brunch must leave alone. */
  state(): string[];
}

const SETTINGS = ["user.name=Test", "user.email=test@example.com", "core.hooksPath=/dev/null", "commit.gpgSign=false"];

/** Makes a repository, with one commit of `files` if there are any. */
export function scratchRepository(
  files: Parameters<typeof writeFiles>[1],
  { name = "repo", init = [], parent }: { name?: string; init?: string[]; parent?: string | undefined } = {},
): ScratchRepository {
  const outside = scratchFolder(parent);
  const dir = path.join(outside, name);
  const env = {
    PATH: process.env["PATH"] ?? "",
    HOME: path.join(outside, "home"),
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
  };
  for (const folder of [dir, env.HOME]) mkdirSync(folder);
  const raw = (...args: string[]): string =>
    execFileSync("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: dir,
      env: { ...env, GIT_OPTIONAL_LOCKS: "0" },
      encoding: "utf8",
      stdio: "pipe",
    });
  const git = (...args: string[]): string => raw(...args).trimEnd();
  const repository: ScratchRepository = {
    outside,
    dir,
    env,
    git,
    commit(changed, message = "Change") {
      writeFiles(dir, changed);
      git("add", "--all");
      git("commit", "--quiet", "--allow-empty", "--message", message);
      return git("rev-parse", "HEAD");
    },
    show: (ref, file) => raw("show", `${ref}:${file}`),
    files: (ref) => raw("ls-tree", "-r", "-z", "--name-only", ref).split("\0").slice(0, -1),
    state: () => [
      ...["HEAD", "index", "config"].map((file) => readFileSync(path.join(dir, ".git", file), "base64")),
      git("rev-parse", "HEAD"),
      git("status", "--porcelain", "-uall"),
      git("stash", "list"),
      git("worktree", "list"),
    ],
  };
  git("init", "--quiet", "--initial-branch", "main", ...init);
  if (Object.keys(files).length > 0) repository.commit(files, "Base");
  return repository;
}
