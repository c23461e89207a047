import { GitError, moveRef } from "@brunchkit/git-workspace";
import type { StepEnd } from "@brunchkit/interpreter";
import type { StepName } from "@brunchkit/net-compiler";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";
import { maySpend } from "../agents/agent-events.js";
import { badEnvironment, type CookError } from "../cook-error.js";
import { unitRef } from "../run/names.js";
import type { Recorder } from "../run/recorder.js";
import type { StepResult } from "../run/step-result.js";
import type { UnitState } from "../run/unit-state.js";
import type { Accounts } from "./accounts.js";
import { POSTED } from "./collect.js";
import type { Courier, Reply } from "./courier.js";
import { byCourier } from "./line.js";
import { type Order, ORDER_FORMAT, type Receipt, unitsFor } from "./order.js";
import { fetch, forUpTo, type Post, push, readParcel, writeParcel } from "./parcels.js";
import { withoutSecrets } from "../run/without-secrets.js";

/** What steps are sent with. */
export interface Office {
  readonly post: Post;
  readonly courier: Courier;
  readonly recorder: Recorder;
  readonly accounts: Accounts;
  /** The id of the contract's parcel. */
  readonly contract: string;
  readonly tip: () => string;
}

type Ended = StepEnd<StepResult>;
type Miss = Exclude<Reply, { status: "ended" }>;

/** A step that kills each worker that takes it must not go round for ever. */
const MAX_MISSES = 5;
const RECALL_MS = 20_000;

/** Has a worker do a step. One that is lost is ordered again, and the net never hears of it, so it spends no retry. */
export function sendStep(office: Office, unit: UnitState, step: StepName): Effect.Effect<Ended, CookError> {
  const { courier, recorder } = office;
  const { note, state, warn } = recorder;
  const infra = (summary: string): Ended => ({ outcome: "halt", result: { halt: { reason: "infra", summary } } });
  return Effect.gen(function* () {
    // A process that died may have left the step with a worker, which has gone on with it.
    const earlier = unit.sent?.step === step ? yield* outcomeOf(office, unit, unit.sent.order) : undefined;
    if (earlier && "outcome" in earlier) return earlier;
    let [losses, refusals] = [0, 0];
    const unfit = new Set<string>();
    for (;;) {
      const got = yield* outcomeOf(office, unit, yield* placeOrder(office, unit, step));
      if ("outcome" in got) return got;
      yield* note({ type: "withdrawn", unit: unit.id });
      if (got.status === "lost") {
        if ((losses += 1) === MAX_MISSES)
          return infra(`Its ${step} step was lost ${losses} times. The last time, ${got.why}.`);
        yield* warn(`${unit.id}: its ${step} step is sent again, and spends no retry, as ${got.why}.`);
        continue;
      }
      unfit.add(got.worker);
      const message = `The worker ${got.worker} cannot work on this run. ${got.message}`;
      // A worker that refuses is always free, so it gets more than its share of orders. That is no reason to stop.
      if ((refusals += 1) >= MAX_MISSES && !(yield* patiently((signal) => courier.hasWorkers(signal, [...unfit]))))
        return yield* Effect.fail(badEnvironment("worker-unfit", message, got.hint));
      // What follows the first line is a program's output, which differs each time.
      const [gist = message] = message.split("\n");
      if (![...state.warnings].some((given) => given.startsWith(gist))) yield* warn(message);
      yield* Effect.sleep(Math.min(250 * refusals, 30_000));
    }
  }).pipe(
    Effect.onInterrupt(() => recall(office, unit)),
    Effect.catchTag("GitError", ({ message }) => Effect.succeed(infra(`The git remote failed. ${message}`))),
  );
}

/** A server that is away is waited for here. It is the roll call that ends a run which has waited too long. */
const patiently = <A>(ask: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, CookError> =>
  Effect.retry(byCourier(ask), Schedule.spaced("2 seconds"));

function placeOrder(
  { post, courier, recorder, contract, tip: tipNow }: Office,
  unit: UnitState,
  step: StepName,
): Effect.Effect<string, GitError | CookError> {
  return Effect.gen(function* () {
    const { state } = recorder;
    const { env } = post.repository.program;
    const tip = tipNow();
    const value: Order = {
      contract,
      unit: unit.id,
      step,
      tip,
      units: withoutSecrets(unitsFor(unit, state), env, "sent"),
      answers: withoutSecrets(state.answers, env, "sent"),
      number: state.orders.size,
    };
    const parents = [contract, unit.work?.commit ?? tip];
    const order = yield* writeParcel(post.repository, { value, parents, message: `${unit.id}: ${step}` });
    // The journal comes first, as what is on the remote and not in the journal is cleared away.
    yield* recorder.note({ type: "sent", unit: unit.id, step, order });
    yield* Effect.retry(push(post, new Map([[POSTED.order(order), order]])), forUpTo(courier.patienceMs));
    const { runId, remote } = post;
    yield* patiently((signal) =>
      courier.send({ format: ORDER_FORMAT, runId, unit: unit.id, step, order, remote }, signal),
    );
    return order;
  });
}

function outcomeOf(
  { post, courier, recorder, accounts }: Office,
  unit: UnitState,
  order: string,
): Effect.Effect<Ended | Miss, GitError | CookError> {
  return Effect.gen(function* () {
    const { repository, runId } = post;
    const reply = yield* patiently((signal) => courier.awaitReply(order, signal));
    if (reply.status !== "ended") return reply;
    yield* Effect.retry(fetch(post, POSTED.receipt(order)), forUpTo(courier.patienceMs));
    const receipt = yield* readParcel<Receipt>(repository, reply.receipt);
    const { end, attempt, worker } = receipt;
    if (!end) return yield* new GitError({ message: `The receipt ${reply.receipt} holds no outcome.` });
    yield* accounts.hear({ order, from: 0, spent: receipt.spent });
    const { halt } = end.result;
    if (halt?.reason === "budget" && maySpend(recorder.state))
      return { status: "lost", why: `the worker ${worker} had no leave to spend` } as const;
    yield* accounts.enter(order, receipt);
    if (attempt) yield* moveRef(repository, unitRef(runId, unit.id), { to: attempt });
    const placed = halt?.reason === "infra" && {
      halt: { ...halt, summary: `On the worker ${worker}: ${halt.summary}` },
    };
    return { outcome: end.outcome, result: { ...end.result, ...placed, worker } };
  });
}

/** Cancels a unit's order, and gives its worker time to hand in what it has. One that ended first waits for a resume. */
function recall({ courier, recorder }: Office, { id, sent }: UnitState): Effect.Effect<void> {
  if (!sent) return Effect.void;
  const signal = AbortSignal.timeout(RECALL_MS);
  return byCourier(() => courier.cancel(sent.order, signal).then(() => courier.awaitReply(sent.order, signal))).pipe(
    Effect.matchEffect({
      onSuccess: ({ status }) => (status === "ended" ? Effect.void : recorder.note({ type: "withdrawn", unit: id })),
      onFailure: () =>
        recorder.warn(`${id}: its worker did not say that it has stopped. It spends no more without this process.`),
    }),
  );
}
