import { readFileSync } from "node:fs";
import { hostname } from "node:os";

/** The process that holds a run. */
export interface Holder {
  readonly host: string;
  readonly pid: number;
  /** When it began, where the system says, as a process id may be used again. */
  readonly began?: string | undefined;
}

export const thisProcess = (): Holder => ({ host: hostname(), pid: process.pid, began: statOf(process.pid)?.began });

/** Whether a holder is still running here. One on another machine cannot be seen, and counts as gone. */
export function isAlive({ host, pid, began }: Holder): boolean {
  if (host !== hostname()) return false;
  if (began !== undefined) {
    const stat = statOf(pid);
    return stat?.began === began && stat.state !== "Z";
  }
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function statOf(pid: number): { state: string | undefined; began: string | undefined } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const afterName = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return { state: afterName[0], began: afterName[19] };
  } catch {
    return undefined;
  }
}
