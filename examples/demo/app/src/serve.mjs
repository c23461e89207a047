import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** Serves an app on loopback. An app takes `{ method, path, body }` and gives `{ status, headers, json }`. */
export async function serve(app, port) {
  const answer = async (request, response) => {
    const { status, headers, json } = app({ method: request.method, path: request.url, body: await text(request) });
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  };
  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
