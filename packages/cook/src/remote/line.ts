import { redactSecrets } from "@brunchkit/agent-host/prompt";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { badEnvironment, badInput, CookError } from "../cook-error.js";
import type { Workers } from "../cook-options.js";
import type { Preflight } from "../preflight/preflight.js";
import type { Connect, Courier } from "./courier.js";

/** The way to a run's workers. */
export interface Line extends Workers {
  readonly courier: Courier;
}

/** Proves that the remote, the server and a worker are there. Undefined for a run whose steps are done here. */
export function openLine(
  { policy: { workers }, whereabouts }: Pick<Preflight, "policy" | "whereabouts">,
  connect: Connect | undefined,
): Effect.Effect<Line | undefined, CookError, Scope.Scope> {
  return Effect.gen(function* () {
    if (!workers) return undefined;
    if (!connect) {
      const hint =
        "Use `brunch resume`, or `brunch resume --no-temporal`. A program passes `connect` from @brunchkit/temporal.";
      return yield* Effect.fail(
        badInput("no-courier", "This run's steps go to workers, which cannot be reached from here.", hint),
      );
    }
    const { program, root } = whereabouts;
    yield* Effect.mapError(
      program.run(["ls-remote", "--", workers.remote, "HEAD"], { cwd: root, timeoutMs: 60_000 }),
      ({ message }) =>
        badEnvironment(
          "remote-unreachable",
          `The git remote ${workers.remote} cannot be read. ${redactSecrets(message, program.env)}`,
          "Give --remote a repository that this machine and every worker can push to without being asked for a password.",
        ),
    );
    const courier = yield* openCourier(connect, workers);
    if (!(yield* byCourier(courier.hasWorkers))) return yield* Effect.fail(noWorkers(workers));
    return { ...workers, courier };
  });
}

export const openCourier = (
  connect: Connect,
  { temporal: address, taskQueue }: Omit<Workers, "remote">,
): Effect.Effect<Courier, CookError, Scope.Scope> =>
  Effect.acquireRelease(
    byCourier(() => connect({ address, taskQueue })),
    ({ close }) => Effect.ignore(byCourier(close)),
  );

export const byCourier = <A>(ask: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, CookError> =>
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
    ({ served }) => byCourier(() => served),
    ({ stop, served }) => Effect.ignore(byCourier(() => (stop.abort(), served))),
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
