import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { badInput, call, type OutputOf, type RunSummary } from "@brunchkit/capabilities/internal/terminal";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { normaliseText, verbatimText } from "@brunchkit/documents/internal/text";
import { openLink } from "./open-link.js";
import type { Session } from "./session.js";

export interface StreamFlags {
  readonly petrinautStream?: boolean;
  readonly petrinautUrl?: string;
  readonly petrinautOpen?: boolean;
}

/** Serves a run, prints the link that shows it in Petrinaut, and opens that unless told not to. */
export async function showRun(
  say: Session["say"],
  { runId, folder }: RunSummary,
  { viewer, petrinautOpen = true }: StreamFlags & { readonly viewer: URL },
): Promise<OutputOf<"run.stream"> & { readonly link: string }> {
  const stream = await call("run.stream", { folder, origin: viewer.origin });
  const link = new URL(viewer);
  link.searchParams.set("sse", stream.url);
  link.searchParams.set("runId", runId);
  say(`Petrinaut: ${link.href}`);
  if (petrinautOpen) await openLink(link.href, say);
  return { ...stream, link: link.href };
}

/** Where Petrinaut is: by the flag, the shell, or `.env` in the working folder. Nothing else is taken from that file. */
export function viewerUrl({ petrinautUrl }: StreamFlags): URL {
  const given = petrinautUrl ?? (process.env["PETRINAUT_URL"] || fromDotEnv());
  const url = given && URL.canParse(given) ? new URL(given) : undefined;
  if (url && ["http:", "https:"].includes(url.protocol)) return url;
  const message = given
    ? `Petrinaut's address, "${given}", is not an http or https URL.`
    : "There is no address for Petrinaut.";
  const hint = "Pass --petrinaut-url, or set PETRINAUT_URL in the shell or in .env.";
  throw badInput("no-petrinaut-url", message, hint);
}

const fromDotEnv = (): string | undefined =>
  orNothing(() => parseEnv(normaliseText(verbatimText(readFileSync(".env")))) as NodeJS.Dict<string>)?.[
    "PETRINAUT_URL"
  ];
