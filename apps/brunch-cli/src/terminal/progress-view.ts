import type { InputOf, RunSummary } from "@brunchkit/capabilities/internal/terminal";
import { createLogUpdate } from "log-update";
import { renderLive } from "../render/live.js";
import { renderNews } from "../render/messages.js";
import type { Session } from "./session.js";

/** Shows a run on stderr as it goes. */
export interface ProgressView {
  readonly onProgress: NonNullable<InputOf<"run.cookAttended">["onProgress"]>;
  /** As the session's, but above what is redrawn. */
  readonly say: Session["say"];
  readonly close: () => void;
}

const FRAME_MS = 200;

/** On a terminal, a view that is redrawn under the news that matters. Anywhere else, every piece of news as a line. */
export function openProgressView({ errColors, signal, say }: Session): ProgressView {
  const { stderr } = process;
  // Some terminals, as in a container, report no size, and nothing could be drawn in that.
  if (!stderr.isTTY || !stderr.rows || !stderr.columns || process.env["TERM"] === "dumb") {
    return {
      onProgress: (news) => news.forEach((each) => stderr.write(`${renderNews(each, errColors)}\n`)),
      say,
      close: () => undefined,
    };
  }
  const frame = createLogUpdate(stderr);
  let summary: (() => RunSummary) | undefined;
  const draw = (): void => {
    const viewport = {
      now: Date.now(),
      columns: stderr.columns,
      rows: stderr.rows,
      stopping: signal.aborted,
    };
    if (summary) frame(renderLive(summary(), viewport, errColors));
  };
  const timer = setInterval(draw, FRAME_MS);
  return {
    onProgress(news, latest) {
      summary = latest;
      const lasting = news.filter(({ kind }) => kind !== "step");
      if (lasting.length === 0) return;
      frame.clear();
      for (const each of lasting) stderr.write(`${renderNews(each, errColors)}\n`);
      draw();
    },
    say(text) {
      frame.clear();
      say(text);
    },
    close() {
      clearInterval(timer);
      summary = undefined;
      frame.clear();
      frame.done();
    },
  };
}
