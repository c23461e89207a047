import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import type { Plan } from "@brunchkit/plan-contract";
import { onTestFinished } from "vitest";
import { writeFiles } from "../../../tools/testing/scratch-folder.js";
import { scratchRepository } from "../../../tools/testing/scratch-repository.js";
import { BASE_FILES, scriptFor, type Turns } from "../../../tools/testing/scripted-edits.js";

export const BIN = process.env["BRUNCH_TEST_BIN"] as string;

/** Someone with a repository and the built CLI. */
export function user(files: Parameters<typeof writeFiles>[1] = {}) {
  const repo = scratchRepository({ ...BASE_FILES, ...files });
  const env = { ...repo.env, BRUNCH_HOME: path.join(repo.outside, "state") };
  function start(program: string, args: string[], more: Record<string, string> = {}) {
    const child = spawn(program, args, { cwd: repo.dir, env: { ...env, ...more } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { child, ended: ended.then(([stdout, stderr, [exit]]) => ({ stdout, stderr, exit })) };
  }
  return {
    ...repo,
    env,
    start,
    brunch: (...args: string[]) => start(process.execPath, [BIN, ...args]).ended,
    /** Runs with `--json`. It throws unless stdout is exactly one JSON value. */
    async json(...args: string[]) {
      const { stdout, ...rest } = await start(process.execPath, [BIN, ...args, "--json"]).ended;
      return { ...rest, value: JSON.parse(stdout) };
    },
    /** Saves a plan and a script for it, and gives the arguments that cook them. */
    plan(plan: Plan, turns: Turns = {}): string[] {
      writeFiles(repo.dir, { "plan.yaml": JSON.stringify(plan, null, 2) });
      writeFiles(repo.outside, { "script.json": scriptFor(plan.slices, turns) });
      return ["cook", "--agent", `script:${path.join(repo.outside, "script.json")}`];
    },
  };
}
