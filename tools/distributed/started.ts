import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** A program that has been started, and what it has printed so far. */
export interface Started {
  readonly child: ChildProcess;
  readonly printed: { stdout: string; stderr: string };
  /** Its exit code, or null if a signal ended it. */
  readonly ended: Promise<number | null>;
  readonly kill: (signal: NodeJS.Signals) => Promise<number | null>;
}

export function start(
  [program = "", ...args]: readonly string[],
  options: { readonly cwd: string; readonly env: Readonly<Record<string, string>> },
): Started {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (text: string) => (printed[name] += text));
  const ended = once(child, "close").then(([code]) => code as number | null);
  return { child, printed, ended, kill: (signal) => (child.kill(signal), ended) };
}

/** Waits for something that a program is to bring about. Throws, with what it printed, if it ends first. */
export async function until<A>(found: () => A | Promise<A>, { child, printed }: Started): Promise<NonNullable<A>> {
  for (;;) {
    const value = await found();
    if (value) return value;
    if (child.exitCode !== null || child.signalCode !== null)
      throw new Error(`${child.spawnargs.join(" ")} ended too soon:\n${printed.stdout}${printed.stderr}`);
    await sleep(25);
  }
}
