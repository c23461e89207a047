import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Serves an app on loopback. An app takes `{ method, path, body }` and gives `{ status, headers }` with `json` or `html`. */
export async function serve(app, port) {
  const answer = async (request, response) => {
    const { status, headers, json, html } = app({
      method: request.method,
      path: request.url,
      body: await text(request),
    });
    const type = html ? "text/html; charset=utf-8" : "application/json";
    response.writeHead(status, { "content-type": type, ...headers }).end(html ?? JSON.stringify(json));
  };
  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
