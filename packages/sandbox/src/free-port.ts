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

/** Listens on a port of the loopback address for a moment, and gives its number. For 0 the system picks one. */
const tryPort = (wanted: number): Effect.Effect<number, Error> =>
  Effect.async((resume) => {
    const server = createServer().once("error", (error) => resume(Effect.fail(error)));
    server.listen(wanted, "127.0.0.1", () => {
      const { port } = server.address() as { port: number };
      server.close(() => resume(Effect.succeed(port)));
    });
  });

/** A loopback port that nothing listens on, and that this process gives to no one else until the scope closes. */
export const freePort: Effect.Effect<number, never, Scope.Scope> = Effect.acquireRelease(
  Effect.repeat(Effect.orDie(tryPort(0)), { until: reserve }),
  (port) => Effect.sync(() => reserved.delete(port)),
);

/** Whether a program could listen on a port of the loopback address now. */
export const isPortFree = (port: number): Effect.Effect<boolean> => Effect.isSuccess(tryPort(port));
