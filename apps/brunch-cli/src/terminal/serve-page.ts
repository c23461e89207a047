import { fileURLToPath } from "node:url";
import { type HttpOptions, type HttpWorkspace, serveHttp } from "@brunchkit/capabilities/http";
import { connect } from "../commands/temporal.js";
import type { Session } from "./session.js";

/** Serves the page that was built into this package. */
export const servePage = (
  { signal, say }: Pick<Session, "signal" | "say">,
  options: Omit<HttpOptions, "assets">,
): Promise<HttpWorkspace> =>
  serveHttp({ ...options, connect, assets: fileURLToPath(new URL("web", import.meta.url)), signal, onNews: say });
