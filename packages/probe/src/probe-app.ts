import { runCommand } from "@brunchkit/sandbox";
import { freePort, type Output, type RunningCommand, startCommand } from "@brunchkit/sandbox/internal";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Schedule from "effect/Schedule";
import type { ProbeOptions, ProbeResult, ProbeSpec } from "./probe-spec.js";
import { type Answer, send } from "./request.js";

/** An app that listens on "localhost" may have got either. */
const LOOPBACK = ["127.0.0.1", "::1"];
const MAX_OUTPUT_BYTES = 32 << 10;

type Finding = Omit<ProbeResult, "output">;

/** Builds an app, boots it on a free port and requests its feature. However it ends, the app has been ended too. */
export function probeApp(spec: ProbeSpec, options: ProbeOptions): Effect.Effect<ProbeResult> {
  const { cwd, build, confinement, timeoutsMs = {} } = options;
  const command = {
    cwd,
    confinement,
    maxOutputBytes: MAX_OUTPUT_BYTES,
    env: { ...(options.env ?? process.env), ...spec.env },
  };
  return Effect.gen(function* () {
    const badPath = [spec.readyPath, spec.featurePath].find((path) => !path.startsWith("/"));
    if (badPath !== undefined) return { ...infra("start", `The path "${badPath}" must begin with "/".`), output: "" };
    if (build) {
      const built = yield* runCommand({ ...command, argv: build, timeoutMs: timeoutsMs.build ?? 900_000 });
      const how = built.timedOut ? "did not end in time" : "failed";
      if (built.exitCode !== 0) return { ...infra("build", `\`${build.join(" ")}\` ${how}.`), output: textOf(built) };
    }
    const { finding, app } = yield* Effect.scoped(
      Effect.gen(function* () {
        const port = yield* freePort;
        const app = yield* startCommand({
          ...command,
          argv: spec.boot.map((word) => word.replace(/\$PORT\b|\$\{PORT\}/g, String(port))),
          env: { ...command.env, PORT: String(port) },
        });
        return { app, finding: yield* exercise(spec, { app, port, ...timeoutsMs }) };
      }),
    );
    return { ...finding, output: textOf(app.output()) };
  }).pipe(Effect.catchTag("SpawnError", ({ message }) => Effect.succeed({ ...infra("start", message), output: "" })));
}

/** Boots an app, requests its feature and ends it. Aborting ends the app, and then rejects with the signal's reason. */
export async function probe(
  spec: ProbeSpec,
  { signal, ...options }: ProbeOptions & { readonly signal?: AbortSignal | undefined },
): Promise<ProbeResult> {
  signal?.throwIfAborted();
  const exit = await Effect.runPromiseExit(probeApp(spec, options), { signal });
  if (Exit.isSuccess(exit)) return exit.value;
  signal?.throwIfAborted();
  throw Cause.squash(exit.cause);
}

function exercise(
  spec: ProbeSpec,
  {
    app,
    port,
    boot = 60_000,
    request = 30_000,
  }: { app: RunningCommand; port: number; boot?: number; request?: number },
): Effect.Effect<Finding> {
  const name = `\`${spec.boot.join(" ")}\``;
  const readyAt = (host: string): Effect.Effect<string> =>
    send({ host, port, path: spec.readyPath, method: "GET", timeoutMs: request }).pipe(
      Effect.repeat({ until: ({ status = 500 }) => status < 500, schedule: Schedule.spaced("50 millis") }),
      Effect.as(host),
    );
  const exited = Effect.flatMap(app.exit, (code) =>
    Effect.fail(`${name} ${code === null ? "was ended by a signal" : `exited with ${code}`} before it was ready.`),
  );
  const late = `${name} did not answer ${spec.readyPath} within ${boot / 1000}s, on the port in PORT, with a status below 500.`;
  const { featurePath: path, method = "GET", body, expect } = spec;
  return Effect.raceFirst(Effect.raceAll(LOOPBACK.map(readyAt)), exited).pipe(
    Effect.timeoutFail({ duration: boot, onTimeout: () => late }),
    Effect.flatMap((host) => send({ host, port, path, method, body, until: expect?.includes, timeoutMs: request })),
    Effect.match({ onSuccess: (answer) => classify(spec, answer), onFailure: (message) => infra("boot", message) }),
  );
}

/** Whether the feature's answer is the one expected. */
function classify(spec: ProbeSpec, answer: Answer): Omit<ProbeResult, "output"> {
  const asked = `${spec.method ?? "GET"} ${spec.featurePath}`;
  if (answer.status === undefined) {
    return { verdict: "not-reachable", stage: "request", message: `${asked} ${answer.problem}.` };
  }
  const { status, includes = "" } = spec.expect ?? {};
  const faults = [
    status === undefined && answer.status >= 400 && ", where a status below 400 was expected",
    status !== undefined && answer.status !== status && `, where ${status} was expected`,
    !answer.body.includes(includes) && `, without ${JSON.stringify(includes)} in its body`,
  ];
  const fault = faults.find(Boolean) || "";
  return {
    verdict: fault ? "not-reachable" : "reachable",
    stage: "request",
    message: `${asked} answered ${answer.status}${fault}.`,
    response: { status: answer.status, body: answer.body.slice(0, 2000) },
  };
}

const infra = (stage: ProbeResult["stage"], message: string): Finding => ({ verdict: "infra", stage, message });

const textOf = ({ stdout, stderr }: Output): string => `${stdout}\n${stderr}`.trim();
