import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scriptFor } from "../testing/scripted-edits.js";
import { FILES, PLAN, TURNS } from "./six-slices.js";

/** A user's repository with work of their own in it, and all that one run needs beside it. */
export interface Stage {
  readonly folder: string;
  readonly dir: string;
  readonly env: Readonly<Record<string, string>>;
  /** The arguments that start the run. */
  readonly cook: readonly string[];
  readonly git: (...args: string[]) => string;
  /** The latest run's journal, which may not exist yet. */
  readonly journal: () => string;
  /** Everything of the user's that must stay as it is. */
  readonly checkout: () => string[];
}

export function setStage(folder: string): Stage {
  const dir = path.join(folder, "repo");
  const env = {
    PATH: process.env["PATH"] ?? "",
    HOME: path.join(folder, "home"),
    BRUNCH_HOME: path.join(folder, "state"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const write = (name: string, text: string): string => {
    const file = path.resolve(dir, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  };
  const git: Stage["git"] = (...args) =>
    execFileSync("git", ["--no-optional-locks", ...args], { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trimEnd();

  write("../home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n");
  for (const [name, text] of Object.entries(FILES)) write(name, text);
  git("init", "--quiet", "--initial-branch", "main");
  git("add", "--all");
  git("commit", "--quiet", "--message", "Base");
  write("src/base.mjs", "// Stashed.\n");
  git("stash");
  write("staged.txt", "Staged.\n");
  git("add", "staged.txt");
  write("src/base.mjs", "// Edited.\n");
  write("untracked.txt", "Untracked.\n");

  const plan = write("../plan.yaml", JSON.stringify(PLAN));
  const script = write("../script.json", scriptFor(PLAN.slices, TURNS));
  const runs = path.join(dir, ".git/brunch/runs");
  return {
    folder,
    dir,
    env,
    git,
    cook: ["cook", "--yes", "--plan", plan, "--agent", `script:${script}`],
    journal: () => path.join(runs, (existsSync(runs) && readdirSync(runs).sort().at(-1)) || "none", "journal.jsonl"),
    checkout: () => [
      ...["HEAD", "index", "config"].map((file) => readFileSync(path.join(dir, ".git", file), "base64")),
      git("rev-parse", "HEAD", "stash"),
      git("status", "--porcelain", "-uall"),
      git("diff"),
    ],
  };
}
