import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseLines, stepsByUnit, wholeLines } from "./journal-lines.js";

/** What a completed run has left. However often it was stopped, this is the same as if it never had been. */
export interface Aftermath {
  readonly tree: string;
  /** The unit of each delivered commit, sorted, since slices that run side by side may land in any order. */
  readonly commits: readonly string[];
  readonly steps: Readonly<Record<string, readonly string[]>>;
  readonly branches: readonly string[];
  /** Worktrees, git's records of them, and its locks. */
  readonly litter: readonly string[];
  readonly reportHeadings: readonly string[];
}

interface Place {
  readonly dir: string;
  readonly env: Readonly<Record<string, string>>;
  readonly git: (...args: string[]) => string;
}

/** Reads the run in `folder`. Throws if `git fsck` finds fault. */
export function aftermathOf({ dir, env, git }: Place, folder: string): Aftermath {
  const runId = path.basename(folder);
  const branch = `cook/${runId}`;
  const report = path.join(folder, "report.md");
  const inside = (...parts: string[]): string[] =>
    existsSync(path.join(...parts)) ? readdirSync(path.join(...parts), { recursive: true, encoding: "utf8" }) : [];
  git("fsck", "--strict", "--no-dangling");
  return {
    tree: git("rev-parse", `${branch}^{tree}`),
    commits: git("log", "--format=%(trailers:key=Brunch-Unit,valueonly,separator=)", `main..${branch}`)
      .split("\n")
      .sort(),
    steps: stepsByUnit(parseLines(wholeLines(path.join(folder, "journal.jsonl")))),
    branches: git("branch", "--format=%(refname:short)").replaceAll(runId, "RUN").split("\n"),
    litter: [
      ...inside(env["BRUNCH_HOME"] ?? "", "worktrees"),
      ...inside(dir, ".git").filter((name) => name.startsWith("worktrees/") || name.endsWith(".lock")),
    ],
    reportHeadings: existsSync(report) ? (readFileSync(report, "utf8").match(/^##+ .*/gm) ?? []).sort() : [],
  };
}
