import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 10_000;

/** The processes that go on working in a folder, or on it. Those that are dying get time to. It reads /proc. */
export async function survivorsIn(folder: string): Promise<string[]> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    const found = readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name))
      .map(describe)
      .filter((text) => text.includes(folder));
    if (found.length === 0 || Date.now() > deadline) return found;
  }
}

function describe(pid: string): string {
  try {
    const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
    return `${pid} in ${readlinkSync(`/proc/${pid}/cwd`)}: ${command}`;
  } catch {
    return "";
  }
}
