import { createInterface } from "node:readline";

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
