import { redactSecrets } from "@brunchkit/agent-host/prompt";
import { badEnvironment, CookError, failOnInput, type Locations } from "@brunchkit/project/internal";
import type { RunPolicy, Workers } from "@brunchkit/run-state/internal";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Connect, Transport } from "./transport.js";

/** The way to a run's workers. */
export interface WorkerConnection extends Workers {
  readonly transport: Transport;
}

/** Proves that the remote, the server and a worker are there. Undefined for a run whose steps are done here. */
export function connectToWorkers(
  { policy: { workers }, locations }: { readonly policy: RunPolicy; readonly locations: Locations },
  connect: Connect | undefined,
): Effect.Effect<WorkerConnection | undefined, CookError, Scope.Scope> {
  return Effect.gen(function* () {
    if (!workers) return undefined;
    if (!connect) {
      const hint =
        "Use `brunch resume`, or `brunch resume --no-temporal`. A program passes `connect` from @brunchkit/temporal.";
      return yield* failOnInput(
        "no-courier",
        "This run's steps go to workers, which cannot be reached from here.",
        hint,
      );
    }
    const { program, root } = locations;
    yield* Effect.mapError(
      program.run(["ls-remote", "--", workers.remote, "HEAD"], { cwd: root, timeoutMs: 60_000 }),
      ({ message }) =>
        badEnvironment(
          "remote-unreachable",
          `The git remote ${workers.remote} cannot be read. ${redactSecrets(message, program.env)}`,
          "Give --remote a repository that this machine and every worker can push to without being asked for a password.",
        ),
    );
    const transport = yield* openTransport(connect, workers);
    if (!(yield* viaTransport(transport.hasWorkers))) return yield* Effect.fail(noWorkers(workers));
    return { ...workers, transport };
  });
}

export const openTransport = (
  connect: Connect,
  { temporal: address, taskQueue }: Omit<Workers, "remote">,
): Effect.Effect<Transport, CookError, Scope.Scope> =>
  Effect.acquireRelease(
    viaTransport(() => connect({ address, taskQueue })),
    ({ close }) => Effect.ignore(viaTransport(close)),
  );

export const viaTransport = <A>(ask: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, CookError> =>
  Effect.tryPromise({
    try: ask,
    catch: (error) => {
      if (error instanceof CookError) return error;
      const { message, hint, code } = error as Error & { hint?: string; code?: string };
      return badEnvironment(hint !== undefined && code !== undefined ? code : "temporal-failed", message, hint);
    },
  });

/** Runs a verb that lasts until its signal aborts. Being interrupted aborts it, and waits for it to wind down. */
export const whileOpen = (serve: (signal: AbortSignal) => Promise<void>): Effect.Effect<void, CookError> =>
  Effect.acquireUseRelease(
    Effect.sync(() => {
      const stop = new AbortController();
      return { stop, served: serve(stop.signal) };
    }),
    ({ served }) => viaTransport(() => served),
    ({ stop, served }) =>
      Effect.ignore(
        viaTransport(() => {
          stop.abort();
          return served;
        }),
      ),
  );

export const noWorkers = ({ temporal, taskQueue }: Workers): CookError =>
  badEnvironment(
    "no-workers",
    `No worker answers on the task queue "${taskQueue}" at ${temporal}.`,
    `In a clone of the repository, on any machine, run: brunch worker --temporal ${temporal} --task-queue ${taskQueue}`,
  );

/** For a run that has begun, and so need not wait for its workers to come back. */
export function orWithoutWorkers(error: CookError): CookError {
  const [finding] = error.findings;
  if (!finding || finding.code === "no-courier") return error;
  const onward = "`brunch resume` then carries on; with --no-temporal, it does so on this machine.";
  return badEnvironment(finding.code, finding.message, `${finding.hint ?? ""}\n${onward}`.trim());
}
