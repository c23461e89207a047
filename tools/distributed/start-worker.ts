import { execFileSync } from "node:child_process";
import { start, type Started, until } from "./started.js";

/** How to start a worker. */
export interface WorkerPlace {
  /** The CLI. */
  readonly bin: string;
  readonly remote: string;
  /** Where its clone goes. Its state folder goes beside that. */
  readonly clone: string;
  readonly env: Readonly<Record<string, string>>;
  readonly args: readonly string[];
}

/** Starts `brunch worker` in a new clone of a remote, and waits until it takes steps. */
export async function startWorker({ bin, remote, clone, env, args }: WorkerPlace): Promise<Started> {
  execFileSync("git", ["clone", "--quiet", "--no-local", remote, clone], { env, stdio: "pipe" });
  const own = { ...env, BRUNCH_HOME: `${clone}-state` };
  const worker = start([process.execPath, bin, "worker", ...args], { cwd: clone, env: own });
  await until(() => worker.printed.stderr.includes("Ctrl-C stops it"), worker);
  return worker;
}
