import type { Session } from "./session.js";

/** Opens a link in the user's browser, but not in CI. The link has been printed, so a failure is only told of. */
export async function openLink(link: string, say: Session["say"]): Promise<void> {
  if (process.env["CI"]) return;
  const failed = ({ message }: Error): void => say(`No browser could be opened: ${message}`);
  await import("open").then(async ({ default: open }) => (await open(link)).on("error", failed)).catch(failed);
}
