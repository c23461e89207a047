import type { GitError } from "@brunchkit/git-workspace";
import type { StepCall, StepEnd } from "@brunchkit/interpreter";
import { isWorkerStep, needsAgent, type WorkerStepName } from "@brunchkit/net-compiler/internal";
import { badEnvironment, type CookError } from "@brunchkit/project/internal";
import { beginsWithFix, type StepResult, type UnitState } from "@brunchkit/run-state/internal";
import type { HeldRun, Recorder } from "@brunchkit/run-store/internal";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import { collect } from "./collect.js";
import { noWorkers, orWithoutWorkers, viaTransport, whileOpen, type WorkerConnection } from "./connection.js";
import { contractOf, type ContractParts } from "./order.js";
import { commitJson, pushRefs, REMOTE_REFS } from "./remote.js";
import { sendStep } from "./send-step.js";
import { openWorkerRecords } from "./worker-records.js";

/** A run's workers, as its net sees them. */
export interface Dispatch {
  /** Undefined for a step that is to be done here. */
  readonly send: (call: StepCall) => Effect.Effect<StepEnd<StepResult>, CookError> | undefined;
  /** Fails once no worker has been heard of for too long. */
  readonly broken: Effect.Effect<never, CookError>;
}

const TIDY_EVERY = "10 seconds";

/** Puts the run's history on the remote, and listens to its workers. Closing the scope clears the remote again. */
export function openDispatch(
  { repository, recorder }: HeldRun,
  { connection, parts, tip: tipNow }: { connection: WorkerConnection; parts: ContractParts; tip: () => string },
): Effect.Effect<Dispatch, CookError | GitError, Scope.Scope> {
  return Effect.gen(function* () {
    const { transport, remote } = connection;
    const { state } = recorder;
    const { runId } = state.started;
    const runRemote = { repository, remote, runId };
    const records = openWorkerRecords(recorder);
    const value = contractOf(parts, state);
    const contract = yield* commitJson(repository, { value, parents: [value.start], message: "The run's terms" });
    yield* Effect.mapError(pushRefs(runRemote, new Map([[REMOTE_REFS.tip, tipNow()]])), ({ message }) =>
      badEnvironment(
        "remote-refused",
        `The git remote ${remote} did not take the run's commits. ${message}`,
        "It must let you push refs under refs/brunch/. A shallow clone needs `git fetch --unshallow` first. Then run `brunch resume`.",
      ),
    );
    const tidy = (tip: string | null): Effect.Effect<void, GitError> =>
      collect(runRemote, state, { tip, enter: records.enter });
    yield* Effect.addFinalizer(() =>
      Effect.catchAll(tidy(null), ({ message }) =>
        recorder.warn(`Some of this run's refs are still on ${remote}; \`brunch clean\` tries again. ${message}`),
      ),
    );
    // What one round cannot clear, the next or the last does.
    const round = Effect.ignore(Effect.uninterruptible(Effect.suspend(() => tidy(tipNow()))));
    yield* Effect.forkScoped(Effect.schedule(round, Schedule.spaced(TIDY_EVERY)));

    const run = yield* FiberSet.makeRuntimePromise();
    const listening = yield* Effect.forkScoped(
      whileOpen((signal) => transport.listen(runId, (spending) => run(records.hear(spending)), signal)),
    );
    const sender = { runRemote, transport, recorder, records, contract, tip: tipNow };
    return {
      send: ({ unit: id = "", step }) => {
        const unit = state.units.get(id);
        return unit && isWorkerStep(step) && goesToWorker(unit, step) ? sendStep(sender, unit, step) : undefined;
      },
      broken: Effect.raceFirst(
        Effect.zipRight(Fiber.join(listening), Effect.never),
        watchForWorkers(connection, recorder),
      ),
    };
  });
}

/**
 * The table of steps says which may go to a worker. The process that holds the run still keeps the final check, so that
 * nothing is delivered on a worker's word, and a user's fix, which may hold examples.
 */
function goesToWorker(unit: UnitState, step: WorkerStepName): boolean {
  if (step === "write-tests" && beginsWithFix(unit)) return false;
  return needsAgent(step) || unit.kind !== "run";
}

/** A step may wait in the queue for as long as the workers are busy, but not for workers or a server that have gone. */
function watchForWorkers(connection: WorkerConnection, { state, warn }: Recorder): Effect.Effect<never, CookError> {
  const { patienceMs, hasWorkers } = connection.transport;
  return Effect.gen(function* () {
    for (let missedAt: number | undefined; ;) {
      yield* Effect.sleep(patienceMs / 20);
      const isWaiting = [...state.units.values()].some(({ sent }) => sent !== undefined);
      const heard = yield* Effect.either(isWaiting ? viaTransport(hasWorkers) : Effect.succeed(true));
      if (Either.isRight(heard) && heard.right) {
        missedAt = undefined;
        continue;
      }
      const error = Either.isLeft(heard) ? heard.left : noWorkers(connection);
      const now = yield* Clock.currentTimeMillis;
      missedAt ??= now;
      yield* warn(`${error.message} The run waits up to ${Math.ceil(patienceMs / 60_000)} min for that to change.`);
      if (now - missedAt < patienceMs) continue;
      return yield* Effect.fail(orWithoutWorkers(error));
    }
  });
}
