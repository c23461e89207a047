import { readdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import path from "node:path";
import { textOf } from "./look.js";

/** Whether a living process holds the run in a folder. */
export const isHeld = (folder: string): boolean => latestClaim(folder).holder !== undefined;

/** The number of the latest claim on a run, and its holder if that is alive. */
export function latestClaim(folder: string): { number: number; holder?: Holder } {
  const claims = path.join(folder, "holders");
  let number = 0;
  try {
    number = Math.max(0, ...readdirSync(claims).map(Number).filter(Number.isInteger));
    const holder = JSON.parse(readFileSync(path.join(claims, String(number)), "utf8")) as Holder;
    return isAlive(holder) ? { number, holder } : { number };
  } catch {
    // There is no claim, or it has been given up.
    return { number };
  }
}

/** The process that holds a run. */
export interface Holder {
  readonly host: string;
  readonly pid: number;
  /** When it began, where the system says, as a process id may be used again. */
  readonly began?: string | undefined;
}

export const thisProcess = (): Holder => ({ host: hostname(), pid: process.pid, began: processOf(process.pid)?.began });

/** Whether a holder is still running here. One on another machine cannot be seen, and counts as gone. */
export function isAlive({ host, pid, began }: Holder): boolean {
  if (host !== hostname()) return false;
  if (began !== undefined) {
    const stat = processOf(pid);
    return stat?.began === began && stat.state !== "Z";
  }
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function processOf(pid: number): { state: string | undefined; began: string | undefined } | undefined {
  const stat = textOf(`/proc/${pid}/stat`);
  const afterName = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  return afterName && { state: afterName[0], began: afterName[19] };
}
