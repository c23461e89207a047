import { type RunStream, type RunSummary, streamRun } from "@brunchkit/cook";
import { openLink } from "../terminal/open-link.js";
import type { Session } from "../terminal/session.js";
import type { StreamFlags } from "./viewer-url.js";

/** Serves a run, prints the link that shows it in Petrinaut, and opens that unless told not to. */
export async function showRun(
  say: Session["say"],
  { runId, folder }: RunSummary,
  { viewer, petrinautOpen = true }: StreamFlags & { readonly viewer: URL },
): Promise<RunStream & { readonly link: string }> {
  const stream = await streamRun({ folder, origin: viewer.origin });
  const link = new URL(viewer);
  link.searchParams.set("sse", stream.url);
  link.searchParams.set("runId", runId);
  say(`Petrinaut: ${link.href}`);
  if (petrinautOpen) await openLink(link.href, say);
  return { ...stream, link: link.href };
}
