import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

/** A long `sleep` that can be told from every other process, even from outside its PID namespace. */
export function markedSleep() {
  const command = `sleep 300.${randomInt(1e11, 1e12)}`;
  return { command, running: () => commandLines().filter((line) => line.trim() === command).length };
}

/** Small Linux images have no `ps`. */
function commandLines(): string[] {
  if (process.platform !== "linux") return execFileSync("ps", ["-A", "-o", "args="], { encoding: "utf8" }).split("\n");
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
      } catch {
        return "";
      }
    });
}
