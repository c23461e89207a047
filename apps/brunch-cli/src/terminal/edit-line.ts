import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { StringDecoder } from "node:string_decoder";

export interface LineOptions {
  /** What was typed before the prompt showed is put in the line, and not sent: it cannot answer a question that nobody has read. */
  readonly holdTypeAhead?: boolean;
}

const MARK_PASTES = "\u001b[?2004h";
const LEAVE_PASTES = "\u001b[?2004l";
const PASTE_START = "\u001b[200~";
const PASTE_END = "\u001b[201~";
const CTRL_C = "\u0003";

/** Stands for a line break while the text is edited, since readline edits one line. */
const BREAK = "⏎";

/** Input with no gap this long came at once, and no hand typed it. */
const BURST_MS = 10;
const TYPE_AHEAD_MS = 40;

let history: string[] = [];

/** Reads a line from the terminal. Gives undefined on Ctrl-D, or once `signal` aborts. */
export function editLine(
  prompt: string,
  signal: AbortSignal,
  { holdTypeAhead = false }: LineOptions,
): Promise<string | undefined> {
  const { stdin, stderr } = process;
  const keys = Object.assign(new PassThrough(), {
    setRawMode(raw: boolean): void {
      stderr.write(raw ? MARK_PASTES : LEAVE_PASTES);
      stdin.setRawMode(raw);
    },
  });
  const editor = createInterface({ input: keys, output: stderr, terminal: true, prompt, history, signal });
  const decoder = new StringDecoder();
  let burst = "";
  let pasting = false;
  let shown = false;
  let closing = false;
  let timer = setTimeout(show, holdTypeAhead ? TYPE_AHEAD_MS : 0);

  function show(): void {
    shown = true;
    editor.prompt();
    if (!holdTypeAhead || burst === CTRL_C) return take();
    insert(burst.trim());
    burst = "";
  }
  function insert(text: string): void {
    // oxlint-disable-next-line no-control-regex
    const plain = text.replace(/\r\n?|\n/g, BREAK).replace(/\u001b\[[\d;]*[A-Za-z~]|[^\P{Cc}\t]/gu, "");
    if (plain !== "") editor.write(plain);
  }
  function take(): void {
    while (burst !== "") {
      const mark = pasting ? PASTE_END : PASTE_START;
      const at = burst.indexOf(mark);
      const part = at < 0 ? burst : burst.slice(0, at);
      burst = at < 0 ? "" : burst.slice(at + mark.length);
      // Where a terminal does not mark pastes, a line break with more behind it gives one away.
      if (part !== CTRL_C && (pasting || /[\r\n][^\r\n]/.test(part))) insert(part);
      else keys.write(part);
      if (at >= 0) pasting = !pasting;
    }
  }
  function onData(chunk: Buffer): void {
    burst += decoder.write(chunk);
    if (!shown) return;
    clearTimeout(timer);
    timer = setTimeout(take, BURST_MS);
  }
  function close(): void {
    // Closing leaves raw mode, and a failure to do so is reported at once, which leads back here.
    if (closing) return;
    closing = true;
    editor.close();
  }

  // A terminal that has hung up fails to leave raw mode, which is no more than the end of the input.
  stdin.on("data", onData).on("end", close).on("error", close).resume();
  return new Promise((answer) => {
    let line: string | undefined;
    editor
      .on("history", (lines) => (history = lines))
      .on("SIGCONT", () => editor.prompt(true))
      // In raw mode Ctrl-C is a key, and everywhere else it is a signal.
      .on("SIGINT", () => {
        editor.write(null, { name: "end" });
        stderr.write(LEAVE_PASTES);
        process.kill(process.pid, "SIGINT");
      })
      .once("line", (text) => {
        line = text.replaceAll(BREAK, "\n");
        close();
      })
      .once("close", () => {
        clearTimeout(timer);
        stdin.off("data", onData).off("end", close).off("error", close).pause();
        if (line === undefined) stderr.write("\n");
        answer(line);
      });
  });
}
