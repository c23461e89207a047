import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { scratchFolder, writeFiles } from "../../../tools/testing/scratch-folder.js";

/** A loopback registry for the length of a test. Each package has version 1.0.0, and the given `index.js`. */
export async function npmRegistry(packages: Record<string, string>) {
  const routes = new Map<string, string | Buffer>();
  const downloads: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    if (url.endsWith(".tgz")) downloads.push(url);
    response.writeHead(routes.has(url) ? 200 : 404).end(routes.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const [name, source] of Object.entries(packages)) {
    const cwd = scratchFolder();
    const manifest = { name, version: "1.0.0" };
    writeFiles(cwd, { "package/package.json": JSON.stringify(manifest), "package/index.js": source });
    const tarball = execFileSync("tar", ["-cz", "package"], { cwd });
    const dist = {
      tarball: `${origin}/${name}.tgz`,
      integrity: `sha512-${createHash("sha512").update(tarball).digest("base64")}`,
    };
    routes.set(`/${name}.tgz`, tarball);
    routes.set(
      `/${name}`,
      JSON.stringify({ name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": { ...manifest, dist } } }),
    );
  }
  return {
    origin,
    downloads,
    env: { npm_config_registry: origin, npm_config_audit: "false", npm_config_update_notifier: "false" },
  };
}
