import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { AgentOptions } from "./desk.js";

/** It leaves the index as it is, and starts no monitor. */
const STATUS = [
  "--no-optional-locks",
  "-c",
  "core.fsmonitor=false",
  "status",
  "--porcelain",
  "-z",
  "--branch",
  "--no-renames",
  "--untracked-files=no",
];
/** Git sets these for a hook, and they would point it away from `root`. */
const LOCATING = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR)$/;

/**
 * What would have a landing refused if it were tried now, and its remedy. It is only a forecast: `land` decides, and if
 * git fails, that is for the run to report.
 */
export async function landingObstacle(
  root: string,
  { env: given = process.env, signal }: AgentOptions,
): Promise<string | undefined> {
  const env = Object.fromEntries(Object.entries(given).filter(([name]) => !LOCATING.test(name)));
  const { stdout } = await promisify(execFile)("git", STATUS, { cwd: root, env, signal, maxBuffer: 64 << 20 }).catch(
    () => ({ stdout: "" }),
  );
  const [branch, ...changed] = stdout
    .split("\0")
    .slice(0, -1)
    .map((entry) => entry.slice(3));
  if (branch?.startsWith("HEAD (")) return "HEAD is detached. Switch to a branch";
  const some = `${changed.slice(0, 3).join(", ")}${changed.length > 3 ? ", …" : ""}`;
  return changed.length > 0 ? `there are uncommitted changes (${some}). Commit or stash them` : undefined;
}
