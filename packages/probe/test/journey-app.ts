import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";
import { probe, type ProbeOptions, type ProbeSpec } from "../src/index.js";

/** Takes steps through a real server. `routes` is the text of an object: by path, a page or a handler of `(q, s, body)`. */
export function journey(routes: string, steps: ProbeSpec["steps"], options: Partial<ProbeOptions> = {}) {
  const cwd = scratchFolder();
  writeFiles(cwd, {
    "server.mjs": `import http from "node:http";
      import { text } from "node:stream/consumers";
      const kept = [];
      const routes = ${routes};
      http.createServer(async (q, s) => {
        const route = routes[q.url.split("?")[0]];
        if (typeof route === "function") return route(q, s, await text(q));
        s.writeHead(route ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(route);
      }).listen(process.env.PORT, "127.0.0.1");`,
  });
  return probe({ boot: [process.execPath, "server.mjs"], readyPath: "/up", steps }, { cwd, ...options });
}
