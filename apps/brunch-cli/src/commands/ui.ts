import { once } from "node:events";
import type { HttpOptions } from "@brunchkit/capabilities/http";
import { EXIT, type Outcome } from "../outcome.js";
import { openLink } from "../terminal/open-link.js";
import { servePage } from "../terminal/serve-page.js";
import type { Session } from "../terminal/session.js";

export interface UiFlags extends Pick<HttpOptions, "agent" | "confine" | "budget" | "research" | "port"> {
  readonly open?: boolean;
}

/** Its answer is printed as soon as it listens, since it then runs until it is stopped. */
export async function ui(session: Session, { open = true, ...flags }: UiFlags): Promise<Outcome> {
  session.catchSignals();
  const { signal, say } = session;
  const { url, close } = await servePage(session, flags);
  process.stdout.write(`${session.json ? JSON.stringify({ url }) : url}\n`);
  say("Serving until Ctrl-C. Whoever has the link can do all that you can here.");
  if (open) await openLink(url, say);
  if (!signal.aborted) await once(signal, "abort");
  await close();
  return { exit: EXIT.done, chunks: [] };
}
