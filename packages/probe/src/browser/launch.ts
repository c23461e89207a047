import net from "node:net";
import type { Environment } from "@brunchkit/sandbox/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Browser } from "playwright-core";
import { NoBrowser } from "../journey/step-failed.js";
import { findBrowser } from "./find-browser.js";

/** The names by which a page may reach the app, on the app's port. */
export const appHosts = (host: string): string[] => [host.includes(":") ? `[${host}]` : host, "localhost"];

/** All that the browser gets of the user's variables. */
const PASSED = /^(?:PATH|HOME|USER|TMPDIR|LANG|LC_\w+|TZ|XDG_\w+|FONTCONFIG_\w+|LD_LIBRARY_PATH)$/;

const UNSANDBOXED = "The browser could not start its own sandbox here, so the app's pages were opened without it.";

/**
 * Starts a browser with an empty profile, which can connect to the app and nothing else. Closing the scope ends it.
 * So does our own death: it is driven through a pipe, and exits when that closes.
 */
export function launchBrowser({
  host,
  port,
  browserEnv,
}: {
  readonly host: string;
  readonly port: number;
  readonly browserEnv: Environment;
}): Effect.Effect<{ browser: Browser; warning?: string }, NoBrowser, Scope.Scope> {
  return Effect.gen(function* () {
    const found = findBrowser(browserEnv);
    if (found.program === undefined) return yield* new NoBrowser({ message: `${found.problem} ${found.hint}` });
    const { program } = found;
    const hosts = appHosts(host);
    // Intercepting requests would miss redirects, sockets and workers. A proxy is asked for every connection.
    const args = [
      `--proxy-server=http://127.0.0.1:${yield* deadEnd}`,
      `--proxy-bypass-list=<-loopback>;${hosts.map((name) => `${name}:${port}`).join(";")}`,
      `--host-resolver-rules=MAP localhost ${hosts[0]}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ::1`,
      "--webrtc-ip-handling-policy=disable_non_proxied_udp",
      "--force-webrtc-ip-handling-policy",
      "--disable-quic",
    ];
    const env = Object.fromEntries(Object.entries(browserEnv).filter(([name]) => PASSED.test(name)));
    const start = (chromiumSandbox: boolean): Effect.Effect<Browser, unknown, Scope.Scope> =>
      Effect.acquireRelease(
        Effect.tryPromise({
          try: async () => {
            const { chromium } = await import("playwright-core");
            const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
            return chromium.launch({
              executablePath: program,
              args,
              env,
              chromiumSandbox,
              timeout: 60_000,
              ...signals,
            });
          },
          catch: (error) => error,
        }),
        (browser) => Effect.ignore(Effect.tryPromise(() => browser.close())),
      );
    // It has no sandbox for root, and none where user namespaces are forbidden, as in most containers.
    const isRoot = process.getuid?.() === 0;
    return yield* start(!isRoot).pipe(
      Effect.map((browser) => ({ browser })),
      Effect.catchIf(
        (error) => !isRoot && /sandbox/i.test(String(error)),
        () => Effect.map(start(false), (browser) => ({ browser, warning: UNSANDBOXED })),
      ),
      Effect.mapError((error) => new NoBrowser({ message: `The browser ${program} did not start: ${causeOf(error)}` })),
    );
  });
}

/** The port of a proxy that hangs up on everything. */
const deadEnd: Effect.Effect<number, NoBrowser, Scope.Scope> = Effect.acquireRelease(
  Effect.async<net.Server, NoBrowser>((resume) => {
    const server = net.createServer((socket) => socket.destroy());
    server.on("error", ({ message }) =>
      resume(new NoBrowser({ message: `No port is free for the browser: ${message}` })),
    );
    server.listen(0, "127.0.0.1", () => resume(Effect.succeed(server)));
  }),
  (server) => Effect.sync(() => server.close()),
).pipe(Effect.map((server) => (server.address() as net.AddressInfo).port));

/** What the browser itself printed, which Playwright buries in its log. */
function causeOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const printed = [...new Set([...text.matchAll(/\[err\] (.+)/g)].map(([, line]) => line))];
  return (printed.join(" ") || (text.split("\n")[0] ?? "")).slice(0, 500);
}
