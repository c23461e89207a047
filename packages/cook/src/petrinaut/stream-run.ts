import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { framesOf } from "./frames.js";

/** A run's firings, as server-sent events on loopback. */
export interface RunStream {
  /** Its path cannot be guessed. */
  readonly url: string;
  /** Gives listeners a moment to reach the end, and then stops. */
  readonly close: () => Promise<void>;
}

const LAST_MOMENT_MS = 3000;

/** Serves the run in a folder, going on or finished, to pages at `origin`. Every listener gets all of it, at its own pace. */
export async function streamRun({
  folder,
  origin,
}: {
  readonly folder: string;
  readonly origin: string;
}): Promise<RunStream> {
  const path = `/${randomBytes(24).toString("base64url")}/stream`;
  const listeners = new Set<Promise<unknown>>();
  function serve({ url, method, headers }: IncomingMessage, response: ServerResponse): void {
    // A page elsewhere can point a name of its own at loopback.
    if (url?.split("?")[0] !== path || headers.host !== host) return void response.writeHead(404).end();
    const allowed = { "access-control-allow-origin": origin, "access-control-allow-private-network": "true" };
    if (method === "OPTIONS")
      return void response.writeHead(204, { ...allowed, "access-control-allow-headers": "*" }).end();
    if (method !== "GET") return void response.writeHead(405).end();
    response.writeHead(200, {
      ...allowed,
      "content-type": "text/event-stream",
      "cache-control": "no-store",
      connection: "close",
    });
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    // A listener that leaves is no fault.
    const sending: Promise<unknown> = pipeline(framesOf(folder, gone.signal), response)
      .catch(() => undefined)
      .finally(() => listeners.delete(sending));
    listeners.add(sending);
  }
  const server = createServer(serve);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `http://${host}${path}`,
    async close() {
      server.close();
      await Promise.race([Promise.all(listeners), sleep(LAST_MOMENT_MS, undefined, { ref: false })]);
      server.closeAllConnections();
    },
  };
}
