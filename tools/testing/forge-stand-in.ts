import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A request that `gh` or `glab` made. */
export interface ForgeRequest {
  readonly method: string;
  readonly url: URL;
  readonly body: Record<string, unknown>;
}

/** The only token that a stand-in takes. */
export const TOKEN = "dummy-token-for-the-stand-in";

/**
 * A forge on loopback, for the real `gh` and `glab`. `answer` gives JSON, text, or undefined for a 404. The variables that
 * it returns make it their proxy for every host, so they can reach nothing else.
 */
export async function forgeStandIn(answer: (request: ForgeRequest) => unknown): Promise<Record<string, string>> {
  const server = createServer((request, response) => {
    void text(request).then((sent) => {
      const url = new URL(request.url ?? "", `http://${request.headers.host}`);
      const isSignedIn = request.rawHeaders.some((header) => header.endsWith(TOKEN));
      const body = JSON.parse(sent || "{}") as ForgeRequest["body"];
      const found = isSignedIn ? answer({ method: request.method ?? "", url, body }) : undefined;
      const type = typeof found === "string" ? "text/plain" : "application/json";
      response.writeHead(isSignedIn ? (found === undefined ? 404 : 200) : 401, { "content-type": type });
      const refusal = { message: isSignedIn ? `The stand-in has no ${url.pathname} ${sent}` : "401 Unauthorized" };
      response.end(typeof found === "string" ? found : JSON.stringify(found ?? refusal));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    DO_NOT_TRACK: "1",
    GH_TELEMETRY: "false",
    GH_NO_UPDATE_NOTIFIER: "1",
    GLAB_SEND_TELEMETRY: "false",
    GLAB_CHECK_UPDATE: "false",
  };
}
