import { runCommand } from "@brunchkit/sandbox";
import { freePort, type Output, type RunningCommand, startCommand } from "@brunchkit/sandbox/internal";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Schedule from "effect/Schedule";
import type { ProbeOptions, ProbeResult, ProbeSpec } from "./probe-spec.js";
import { mismatchOf, type Request, send } from "./request.js";
import { runJourney } from "./journey/run-journey.js";
import { SavedValues } from "./journey/saved-values.js";

/** An app that listens on "localhost" may have got either. */
const LOOPBACK = ["127.0.0.1", "::1"];
const MAX_OUTPUT_BYTES = 32 << 10;
const MAX_QUOTED = 2000;
const TIMEOUTS_MS = { boot: 60_000, request: 30_000, appear: 10_000, journey: 300_000 };

type Finding = Omit<ProbeResult, "output">;

/** Builds an app, boots it on a free port and uses its feature. However it ends, the app and any browser have ended too. */
export function probeApp(spec: ProbeSpec, options: ProbeOptions): Effect.Effect<ProbeResult> {
  return Effect.suspend(() => {
    const saved = new SavedValues(options.mask);
    return Effect.map(buildAndBoot(spec, options, saved), (result) => ({
      ...result,
      message: saved.hide(result.message),
      output: saved.hide(result.output),
      ...(result.page !== undefined && { page: saved.hide(result.page).slice(0, MAX_QUOTED) }),
      ...(result.response && {
        response: { status: result.response.status, body: saved.hide(result.response.body).slice(0, MAX_QUOTED) },
      }),
    }));
  });
}

function buildAndBoot(spec: ProbeSpec, options: ProbeOptions, saved: SavedValues): Effect.Effect<ProbeResult> {
  const { cwd, build, confinement, timeoutsMs = {} } = options;
  const command = {
    cwd,
    confinement,
    maxOutputBytes: MAX_OUTPUT_BYTES,
    env: { ...(options.env ?? process.env), ...spec.env },
  };
  return Effect.gen(function* () {
    const fault = faultIn(spec);
    if (fault !== undefined) return { ...infra("start", fault), output: "" };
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
        const timeouts = { ...TIMEOUTS_MS, ...timeoutsMs };
        const finding = yield* Effect.matchEffect(untilReady(spec, { app, port, ...timeouts }), {
          onFailure: (message) => Effect.succeed(infra("boot", message)),
          onSuccess: (host) =>
            spec.steps
              ? runJourney(spec.steps, { host, port, saved, timeouts, browserEnv: options.browserEnv ?? process.env })
              : requestFeature(spec, { host, port, timeoutMs: timeouts.request }),
        });
        return { app, finding };
      }),
    );
    return { ...finding, output: textOf(app.output()) };
  }).pipe(Effect.catchTag("SpawnError", ({ message }) => Effect.succeed({ ...infra("start", message), output: "" })));
}

function faultIn({ readyPath, featurePath, steps = [] }: ProbeSpec): string | undefined {
  if ((featurePath === undefined) === (steps.length === 0)) return "A probe has either a featurePath or some steps.";
  const paths = steps.flatMap((step) => ("request" in step ? step.request.path : "open" in step ? step.open : []));
  const badPath = [readyPath, featurePath ?? "/", ...paths].find((path) => !path.startsWith("/"));
  return badPath === undefined ? undefined : `The path "${badPath}" must begin with "/".`;
}

/** Boots an app, uses its feature and ends it. Aborting ends the app, and then rejects with the signal's reason. */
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

/** The host on which the app answers, or why it does not. */
function untilReady(
  spec: ProbeSpec,
  { app, port, boot, request }: { app: RunningCommand; port: number; boot: number; request: number },
): Effect.Effect<string, string> {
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
  return Effect.timeoutFail(Effect.raceFirst(Effect.raceAll(LOOPBACK.map(readyAt)), exited), {
    duration: boot,
    onTimeout: () => late,
  });
}

/** Sends a probe's single request, and says whether its answer is the one expected. */
function requestFeature(
  { featurePath: path = "/", method = "GET", body, expect }: ProbeSpec,
  to: Pick<Request, "host" | "port" | "timeoutMs">,
): Effect.Effect<Finding> {
  return Effect.map(send({ ...to, path, method, body, until: expect?.includes }), (answer): Finding => {
    if (answer.status === undefined)
      return { verdict: "not-reachable", stage: "request", message: `${method} ${path} ${answer.problem}.` };
    const mismatch = mismatchOf(answer, expect);
    return {
      verdict: mismatch ? "not-reachable" : "reachable",
      stage: "request",
      message: `${method} ${path} answered ${answer.status}${mismatch ?? ""}.`,
      response: answer,
    };
  });
}

const infra = (stage: ProbeResult["stage"], message: string): Finding => ({ verdict: "infra", stage, message });

const textOf = ({ stdout, stderr }: Output): string => `${stdout}\n${stderr}`.trim();
