import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";

/** Runs a command in a folder and gives its stdout. Rejects, with all that it printed, unless it exits with 0. */
export type Run = (cwd: string, program: string, ...args: string[]) => Promise<string>;

/** It catches a hang, and asserts nothing about speed. */
const TIME_LIMIT_MS = 15 * 60_000;

/** What `npm run` and git hooks set that would point a command back at the checkout, or silence it. */
const OF_THE_CHECKOUT =
  /^(npm_(package|lifecycle)_.*|npm_config_(local_prefix|loglevel)|INIT_CWD|NODE_PATH|GIT_(DIR|WORK_TREE|INDEX_FILE))$/i;

/** Runs commands as someone without the checkout would, with their temporary files under `scratch`. */
export function createRun(scratch: string, signal: AbortSignal): Run {
  const env = outsideEnvironment(path.join(scratch, "tmp"));
  return async (cwd, program, ...args) => {
    signal.throwIfAborted();
    // A group of its own, so that stopping npm also stops what npm started.
    const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
    const stop = (): void => stopGroup(child.pid);
    const timer = setTimeout(stop, TIME_LIMIT_MS);
    signal.addEventListener("abort", stop);
    try {
      const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
      signal.throwIfAborted();
      if (child.exitCode === 0) return stdout;
      const command = [program, ...args].join(" ");
      throw new Error(`\`${command}\` ended with ${child.exitCode ?? child.signalCode}:\n${stdout}${stderr}`.trim());
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
    }
  };
}

function stopGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, "SIGTERM");
  } catch {
    // It has already ended.
  }
}

function outsideEnvironment(temporary: string): NodeJS.ProcessEnv {
  mkdirSync(temporary);
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_THE_CHECKOUT.test(name))),
    // `npm run` adds the checkout's programs, among them a `brunch` that would stand in for a missing one.
    PATH: folders.filter((folder) => !folder.endsWith(path.join("node_modules", ".bin"))).join(path.delimiter),
    TMPDIR: temporary,
    BRUNCH_HOME: path.join(temporary, "brunch-home"),
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_prefer_offline: "true",
  };
}
