import type { GitError } from "@brunchkit/git-workspace";
import type { StepCall, StepEnd } from "@brunchkit/interpreter";
import type { StepName } from "@brunchkit/net-compiler";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Either from "effect/Either";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as Schedule from "effect/Schedule";
import type * as Scope from "effect/Scope";
import { badEnvironment, type CookError } from "../cook-error.js";
import type { Preflight } from "../preflight/preflight.js";
import type { Recorder } from "../run/recorder.js";
import type { StepResult } from "../run/step-result.js";
import type { HomeKitchen } from "../steps/kitchen.js";
import { openAccounts } from "./accounts.js";
import { collect, POSTED } from "./collect.js";
import { byCourier, type Line, noWorkers, orWithoutWorkers, whileOpen } from "./line.js";
import { contractOf } from "./order.js";
import { push, writeParcel } from "./parcels.js";
import { goesToWorker } from "./placement.js";
import { sendStep } from "./send-step.js";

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
  preflight: Preflight,
  { repository, recorder, runId, queue }: HomeKitchen,
  line: Line,
): Effect.Effect<Dispatch, CookError | GitError, Scope.Scope> {
  return Effect.gen(function* () {
    const { courier, remote } = line;
    const { state } = recorder;
    const [post, accounts] = [{ repository, remote, runId }, openAccounts(recorder)];
    const value = contractOf(preflight, state);
    const contract = yield* writeParcel(repository, { value, parents: [value.start], message: "The run's terms" });
    yield* Effect.mapError(push(post, new Map([[POSTED.tip, queue.tip()]])), ({ message }) =>
      badEnvironment(
        "remote-refused",
        `The git remote ${remote} did not take the run's commits. ${message}`,
        "It must let you push refs under refs/brunch/. A shallow clone needs `git fetch --unshallow` first. Then run `brunch resume`.",
      ),
    );
    const tidy = (tip: string | null): Effect.Effect<void, GitError> =>
      collect(post, state, { tip, enter: accounts.enter });
    yield* Effect.addFinalizer(() =>
      Effect.catchAll(tidy(null), ({ message }) =>
        recorder.warn(`Some of this run's refs are still on ${remote}; \`brunch clean\` tries again. ${message}`),
      ),
    );
    // What one round cannot clear, the next or the last does.
    const round = Effect.ignore(Effect.uninterruptible(Effect.suspend(() => tidy(queue.tip()))));
    yield* Effect.forkScoped(Effect.schedule(round, Schedule.spaced(TIDY_EVERY)));

    const run = yield* FiberSet.makeRuntimePromise();
    const listening = yield* Effect.forkScoped(
      whileOpen((signal) => courier.listen(runId, (news) => run(accounts.hear(news)), signal)),
    );
    const office = { post, courier, recorder, accounts, contract, tip: queue.tip };
    return {
      send: ({ unit: id = "", step }) => {
        const unit = state.units.get(id);
        return unit && goesToWorker(unit, step) ? sendStep(office, unit, step as StepName) : undefined;
      },
      broken: Effect.raceFirst(Effect.zipRight(Fiber.join(listening), Effect.never), rollCall(line, recorder)),
    };
  });
}

/** A step may wait in the queue for as long as the workers are busy, but not for workers or a server that have gone. */
function rollCall(line: Line, { state, warn }: Recorder): Effect.Effect<never, CookError> {
  const { patienceMs, hasWorkers } = line.courier;
  return Effect.gen(function* () {
    for (let missedAt: number | undefined; ;) {
      yield* Effect.sleep(patienceMs / 20);
      const isWaiting = [...state.units.values()].some(({ sent }) => sent !== undefined);
      const heard = yield* Effect.either(isWaiting ? byCourier(hasWorkers) : Effect.succeed(true));
      if (Either.isRight(heard) && heard.right) {
        missedAt = undefined;
        continue;
      }
      const error = Either.isLeft(heard) ? heard.left : noWorkers(line);
      const now = yield* Clock.currentTimeMillis;
      missedAt ??= now;
      yield* warn(`${error.message} The run waits up to ${Math.ceil(patienceMs / 60_000)} min for that to change.`);
      if (now - missedAt < patienceMs) continue;
      return yield* Effect.fail(orWithoutWorkers(error));
    }
  });
}
