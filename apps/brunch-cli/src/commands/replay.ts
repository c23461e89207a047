import { once } from "node:events";
import { readRun } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { showRun } from "../petrinaut/show-run.js";
import { type StreamFlags, viewerUrl } from "../petrinaut/viewer-url.js";
import type { Session } from "../terminal/session.js";

/** Its answer is printed as soon as it listens, since it then runs until it is stopped. */
export async function replay(session: Session, id: string | undefined, flags: StreamFlags): Promise<Outcome> {
  const viewer = viewerUrl(flags);
  const run = await readRun({ run: id });
  session.catchSignals();
  const { link, url, close } = await showRun(session.say, run, { ...flags, viewer });
  if (session.json) process.stdout.write(`${JSON.stringify({ runId: run.runId, link, stream: url })}\n`);
  session.say("Serving until Ctrl-C.");
  if (!session.signal.aborted) await once(session.signal, "abort");
  await close();
  return { exit: EXIT.done, chunks: [] };
}
