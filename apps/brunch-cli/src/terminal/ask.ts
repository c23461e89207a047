import { createInterface, type Interface } from "node:readline";
import { safe } from "../render/text.js";
import { editLine, type LineOptions } from "./edit-line.js";

/**
 * Asks for a line, with the prompt on stderr. It gives undefined at the end of the input, and rejects once `signal` aborts.
 * On a terminal the line can be edited, and a paste is one answer, so it may hold line breaks.
 */
export async function askLine(
  prompt: string,
  signal: AbortSignal,
  options: LineOptions = {},
): Promise<string | undefined> {
  signal.throwIfAborted();
  const { stdin, stderr, env } = process;
  const canEdit = stdin.isTTY && stderr.isTTY && env["TERM"] !== "dumb";
  const line = await (canEdit ? editLine(prompt, signal, options) : readLine(prompt, signal));
  signal.throwIfAborted();
  return line;
}

// A pipe gives many lines at once, so one reader serves every call.
const early: string[] = [];
let reader: Interface | undefined;
let ended = false;
let wake = (): void => undefined;

async function readLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
  process.stderr.write(prompt);
  reader ??= createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity })
    .on("line", (line) => {
      early.push(line);
      wake();
    })
    .on("error", () => reader?.close())
    .on("close", () => {
      ended = true;
      wake();
    });
  if (early.length === 0 && !ended) {
    reader.resume();
    await new Promise<void>((woken) => signal.addEventListener("abort", (wake = () => woken())));
    signal.removeEventListener("abort", wake);
    // An open pipe that is not being read does not keep the process alive.
    if (!ended) reader.pause();
  }
  const line = early.shift();
  if (!process.stdin.isTTY || line === undefined) process.stderr.write(`${safe(line ?? "")}\n`);
  return line;
}

/** Asks a yes-or-no question on the terminal. Anything but yes is no. */
export function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  // Not in terminal mode, so that Ctrl-C is a signal as it is everywhere else.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${question} [y/N] `);
  return new Promise((answer) => {
    lines.once("close", () => answer(false));
    lines.once("line", (line) => {
      answer(/^y(es)?$/i.test(line.trim()));
      lines.close();
    });
  });
}

/** Whether there is someone to ask. */
export const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);
