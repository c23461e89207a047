import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { orNothing } from "@brunchkit/documents/internal/or-nothing";
import { isHeld } from "@brunchkit/state-folder/internal";
import { EVENTS_FILE } from "./run-view.js";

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
  const secretPath = `/${randomBytes(24).toString("base64url")}/stream`;
  const listeners = new Set<Promise<unknown>>();
  function serve({ url, method, headers }: IncomingMessage, response: ServerResponse): void {
    // A page elsewhere can point a name of its own at loopback.
    if (url?.split("?")[0] !== secretPath || headers.host !== host) return void response.writeHead(404).end();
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
    url: `http://${host}${secretPath}`,
    async close() {
      server.close();
      await Promise.race([Promise.all(listeners), sleep(LAST_MOMENT_MS, undefined, { ref: false })]);
      server.closeAllConnections();
    },
  };
}

const POLL_MS = 100;

interface Frame {
  readonly event: string;
  readonly data: unknown;
}

const asEvent = ({ event, data }: Frame): string => `event: ${event}\ndata: ${JSON.stringify(data)}\n\n`;

/** A run's frames from its start, following the file for as long as a process holds the run. Only its last ending is one. */
async function* framesOf(folder: string, signal: AbortSignal): AsyncGenerator<string> {
  const file = path.join(folder, EVENTS_FILE);
  const cutOff: Frame = { event: "terminal", data: { state: "interrupted" } };
  const decoder = new StringDecoder();
  let start = 0;
  let rest = "";
  let terminal = cutOff;
  yield asEvent({ event: "status", data: { state: "running" } });
  for (let held = true; held; await sleep(held ? POLL_MS : 0, undefined, { signal })) {
    // Asked before reading, so that nothing written in between is missed.
    held = isHeld(folder);
    for await (const chunk of existsSync(file) ? (createReadStream(file, { start }) as AsyncIterable<Buffer>) : []) {
      start += chunk.length;
      const lines = decoder.write(chunk).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const frame of lines.flatMap(parse)) {
        terminal = frame.event === "terminal" ? frame : cutOff;
        if (frame !== terminal) yield asEvent(frame);
      }
    }
  }
  yield asEvent(terminal);
}

/** A process that died may have left half a line, to which the next one's first frame is joined. */
const parse = (line: string): Frame[] =>
  orNothing(() => [JSON.parse(line.slice(line.lastIndexOf('{"event":"'))) as Frame]) ?? [];
