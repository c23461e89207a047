import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const BIN = fileURLToPath(new URL("../../apps/brunch-cli/bin/brunch.js", import.meta.url));

/** Does something in a new repository with one commit of these files, and a home of its own beside it. */
export async function inRepository<A>(
  files: Readonly<Record<string, string>>,
  use: (cwd: string, env: Record<string, string>) => Promise<A>,
): Promise<A> {
  const outside = realpathSync(mkdtempSync(path.join(tmpdir(), "brunch-bench-")));
  try {
    const cwd = path.join(outside, "repo");
    const env = { PATH: process.env["PATH"] ?? "", HOME: outside };
    writeFiles(cwd, files);
    const settings = ["user.name=Bench", "user.email=bench@localhost", "gc.auto=0"].flatMap((each) => ["-c", each]);
    for (const args of [
      ["init", "--quiet"],
      ["add", "--all"],
      ["commit", "--quiet", "--message", "Base"],
    ])
      execFileSync("git", [...settings, ...args], { cwd, env, stdio: "pipe" });
    return await use(cwd, env);
  } finally {
    rmSync(outside, { recursive: true, force: true });
  }
}

/** Writes files, path to text, under a folder. */
export function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

/** How long something takes by the clock. */
export async function seconds(action: () => unknown): Promise<number> {
  const began = performance.now();
  await action();
  return (performance.now() - began) / 1000;
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
