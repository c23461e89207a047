import { existsSync } from "node:fs";
import type { HttpOptions } from "@brunchkit/capabilities/http";
import type { RunSummary } from "@brunchkit/cook";
import { rootOfRun } from "@brunchkit/state-folder";
import { openLink } from "./open-link.js";
import { servePage } from "./serve-page.js";
import type { Session } from "./session.js";

/** Opens a run's page. On a terminal it is served until Ctrl-C, so that the run can be answered or landed from there. */
export async function showRunPage(
  session: Pick<Session, "signal" | "say">,
  { runId, folder }: RunSummary,
  options: Pick<HttpOptions, "agent" | "confine">,
): Promise<{ readonly close: () => Promise<void> }> {
  const { signal, say } = session;
  const root = rootOfRun(folder);
  const { url, close } = await servePage(session, {
    ...options,
    dir: existsSync(root) ? root : process.cwd(),
  });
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
