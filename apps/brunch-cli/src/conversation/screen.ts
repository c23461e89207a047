import truncate from "cli-truncate";
import { aside, type Layout } from "../render/conversation/layout.js";
import { duration } from "../render/text.js";
import { askLine } from "../terminal/ask.js";
import type { Session } from "../terminal/session.js";

/** Where a conversation is held: on stdout, or with `--json` on stderr. */
export interface Screen extends Layout {
  readonly print: (text: string) => undefined;
  /** As `print`, after an empty line. */
  readonly block: (text: string) => void;
  readonly gap: () => void;
  /** A line of progress on stderr, above any waiting line. */
  readonly news: (text: string) => void;
  /** Undefined at the end of the input. */
  readonly ask: (prompt?: string) => Promise<string | undefined>;
  /** Shows `label` for as long as the work goes on. Rejects if the session was interrupted meanwhile. */
  readonly waiting: <A>(label: string, work: Promise<A>) => Promise<A>;
}

const USUAL_WIDTH = 80;
const MAX_WIDTH = 100;
const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 120;
const WIPE = "\r\u001b[K";

export function openScreen({ json, signal, outColors, errColors }: Session): Screen {
  const { stderr, stdout } = process;
  const [out, colors] = json ? [stderr, errColors] : [stdout, outColors];
  const canRedraw = stderr.isTTY && stderr.columns > 0 && process.env["TERM"] !== "dumb";
  let drawn = false;
  function wipe(): void {
    if (drawn) stderr.write(WIPE);
    drawn = false;
  }
  const screen: Screen = {
    colors,
    get width() {
      return Math.min(out.columns || USUAL_WIDTH, MAX_WIDTH);
    },
    print(text) {
      if (text) out.write(`${text}\n`);
    },
    block: (text) => screen.print(text && `\n${text}`),
    gap: () => void out.write("\n"),
    news(text) {
      wipe();
      stderr.write(`${aside({ colors: errColors, width: screen.width }, text, "· ")}\n`);
    },
    ask: (prompt = "") => askLine(`${prompt}${errColors.cyan("›")} `, signal, { holdTypeAhead: true }),
    async waiting(label, work) {
      const began = Date.now();
      let frame = 0;
      function draw(): void {
        const text = `${signal.aborted ? "Stopping" : label}… ${duration(Date.now() - began)}`;
        const line = truncate(`${FRAMES[(frame += 1) % FRAMES.length]} ${text}`, stderr.columns - 1);
        stderr.write(WIPE + errColors.dim(line));
        drawn = true;
      }
      if (!canRedraw) screen.news(`${label}…`);
      const timer = canRedraw ? setInterval(draw, FRAME_MS) : undefined;
      const result = await work.finally(() => {
        clearInterval(timer);
        wipe();
      });
      signal.throwIfAborted();
      return result;
    },
  };
  return screen;
}
