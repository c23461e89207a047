import { createServer } from "node:net";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** The system may offer a port again before the first taker has started to listen on it. */
const reserved = new Set<number>();

/** False if the port has been reserved already. */
function reserve(port: number): boolean {
  if (reserved.has(port)) return false;
  reserved.add(port);
  return true;
}

const unusedPort = Effect.async<number>((resume) => {
  const server = createServer().once("error", (error) => resume(Effect.die(error)));
  server.listen(0, "127.0.0.1", () => {
    const { port } = server.address() as { port: number };
    server.close(() => resume(Effect.succeed(port)));
  });
});

/** A loopback port that nothing listens on, and that this process gives to no one else until the scope closes. */
export const freePort: Effect.Effect<number, never, Scope.Scope> = Effect.acquireRelease(
  Effect.repeat(unusedPort, { until: reserve }),
  (port) => Effect.sync(() => reserved.delete(port)),
);

/** Whether a program could listen on a port of the loopback address now. */
export const isPortFree = (port: number): Effect.Effect<boolean> =>
  Effect.async<boolean>((resume) => {
    const server = createServer();
    server.once("error", () => resume(Effect.succeed(false)));
    server.listen(port, "127.0.0.1", () => server.close(() => resume(Effect.succeed(true))));
  });
