import { execFile } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { promisify } from "node:util";
import { start, until } from "./started.js";

/** A real Temporal server on loopback, which keeps its state in memory. */
export interface TemporalServer {
  readonly address: string;
  readonly stop: () => Promise<unknown>;
}

/** Needs the `temporal` command on PATH. `home` is a scratch folder. */
export async function startTemporal(home: string, namespaces: readonly string[] = []): Promise<TemporalServer> {
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const env = { PATH: process.env["PATH"] ?? "", HOME: home };
  const server = start(
    [
      ...`temporal server start-dev --headless --ip 127.0.0.1 --port ${port}`.split(" "),
      ...namespaces.flatMap((name) => ["--namespace", name]),
      // Without these two, it asks its makers for a newer version.
      "--dynamic-config-value=frontend.enableServerVersionCheck=false",
    ],
    { cwd: home, env: { ...env, TEMPORAL_VERSION_CHECK_DISABLED: "1" } },
  );
  const health = ["operator", "cluster", "health", "--address", address];
  await until(() => promisify(execFile)("temporal", health, { env }).catch(() => undefined), server);
  return { address, stop: () => server.kill("SIGKILL") };
}

/** A loopback port that nothing was listening on a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
