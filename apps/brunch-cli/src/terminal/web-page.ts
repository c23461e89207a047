import { fileURLToPath } from "node:url";
import { type HttpOptions, type HttpWorkspace, serveHttp } from "@brunchkit/capabilities/internal/http";
import { call, type RunSummary } from "@brunchkit/capabilities/internal/terminal";
import { connect } from "../temporal.js";
import { openLink } from "./open-link.js";
import type { Session } from "./session.js";

/** Serves the page that was built into this package. */
export const servePage = (
  { signal, say }: Pick<Session, "signal" | "say">,
  options: Omit<HttpOptions, "assets">,
): Promise<HttpWorkspace> =>
  serveHttp({ ...options, connect, assets: fileURLToPath(new URL("web", import.meta.url)), signal, onNews: say });

/** Opens a run's page. On a terminal it is served until Ctrl-C, so that the run can be answered or landed from there. */
export async function showRunPage(
  session: Pick<Session, "signal" | "say">,
  { runId, folder }: RunSummary,
  options: Pick<HttpOptions, "agent" | "confine">,
): Promise<{ readonly close: () => Promise<void> }> {
  const { signal, say } = session;
  const dir = (await call("run.findRoot", { folder })) ?? process.cwd();
  const { url, close } = await servePage(session, { ...options, dir });
  const link = `${url}#/runs/${runId}`;
  say(`Page: ${link}`);
  await openLink(link, say);
  return {
    async close() {
      if (signal.aborted || !process.stdin.isTTY || !process.stderr.isTTY) return close();
      say("The page is served until Ctrl-C.");
      signal.addEventListener("abort", () => void close());
    },
  };
}
