import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { wholeLines } from "./journal-lines.js";
import type { Stage } from "./stage.js";

/** When to kill: a delay after the journal has grown by some lines, so that kills spread alike on any machine. */
export interface Moment {
  readonly lines: number;
  /** If given, the delay begins only once this holds too. */
  readonly cue?: (() => boolean) | undefined;
  readonly delayMs: number;
  /** SIGKILL by default. */
  readonly signal?: NodeJS.Signals | undefined;
  /** If given, Ctrl-C comes first, and the kill this much later, while Brunch tidies up. */
  readonly afterCtrlCMs?: number | undefined;
}

/** How one process ended. */
export interface Life {
  readonly killed: boolean;
  readonly exitCode: number | null;
  readonly output: string;
  /** How long it took to write its first line, if it did. */
  readonly startUpMs: number | undefined;
}

const HANG_MS = 600_000;

/** Runs a command, and kills that one process at a moment. By default it starts the run or, if that has begun, resumes it. */
export async function live(
  cli: string,
  stage: Stage,
  moment: Moment | undefined,
  args?: readonly string[],
): Promise<Life> {
  const length = (): number => wholeLines(stage.journal()).split("\n").length - 1;
  const before = length();
  const began = Date.now();
  const child = spawn(process.execPath, [cli, ...(args ?? (before === 0 ? stage.cook : ["resume"]))], {
    cwd: stage.dir,
    env: stage.env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: HANG_MS,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
  const closed = once(child, "close");
  const until = async (holds: () => boolean, everyMs: number): Promise<void> => {
    while (child.exitCode === null && child.signalCode === null && !holds()) await sleep(everyMs);
  };
  const grown = (lines: number): Promise<void> => until(() => length() >= before + lines, 5);

  let startUpMs: number | undefined;
  if (moment?.lines !== 0) startUpMs = await grown(1).then(() => Date.now() - began);
  if (moment) {
    await grown(moment.lines);
    if (moment.cue) await until(moment.cue, 1);
    await sleep(moment.delayMs);
    if (moment.afterCtrlCMs !== undefined && child.kill("SIGINT")) await sleep(moment.afterCtrlCMs);
    child.kill(moment.signal ?? "SIGKILL");
  }
  await closed;
  return { killed: child.signalCode !== null, exitCode: child.exitCode, output, startUpMs };
}
