import type { FileSystem } from "@effect/platform/FileSystem";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as RcMap from "effect/RcMap";
import { CookError } from "../../cook-error.js";
import { type CookOptions, DEFAULT_TASK_QUEUE } from "../../cook-options.js";
import { asCookError } from "../../preflight/as-cook-error.js";
import { hireCrew } from "../../preflight/crew.js";
import { policyFindings, policyOf } from "../../preflight/policy.js";
import { defaultSettings } from "../../preflight/settings.js";
import { remoteUrl } from "../../preflight/workers.js";
import { aborted } from "../../run/aborted.js";
import { toPromise } from "../../to-promise.js";
import type { Connect, Reply, Taker, Ticket } from "../courier.js";
import { openCourier, whileOpen } from "../line.js";
import { doOrder, dropRefs, type Workplace } from "./do-order.js";
import { openPremises } from "./premises.js";
import { openStation } from "./station.js";

/** Where a worker works, and for whom. `agent`, `confine` and `remote` count above those of each run. */
export interface WorkerOptions extends Pick<CookOptions, "dir" | "agent" | "confine" | "env" | "remote" | "taskQueue"> {
  /** The server's `host:port`. */
  readonly temporal: string;
  readonly connect: Connect;
  /** Steps at once. 4 by default. */
  readonly jobs?: number | undefined;
  readonly onEvent?: ((event: WorkerEvent) => void) | undefined;
  /** Aborting stops each step, hands in what it has made, and resolves. */
  readonly signal: AbortSignal;
}

/** What a worker tells of itself. */
export type WorkerEvent =
  | { readonly type: "ready"; readonly name: string; readonly taskQueue: string; readonly jobs: number }
  | { readonly type: "kept"; readonly ref: string }
  | { readonly type: "taken"; readonly ticket: Ticket }
  | { readonly type: "replied"; readonly ticket: Ticket; readonly reply: Reply };

/** How long a run's worktrees, with their dependencies, are kept for its next step. */
const KEEP_WARM = "10 minutes";

/** Does steps of other processes' runs in a clone, until its signal aborts. Rejects with a `CookError`. */
export function runWorker(options: WorkerOptions): Promise<void> {
  const { temporal, taskQueue = DEFAULT_TASK_QUEUE, connect, agent, confine, signal, onEvent } = options;
  const working = Effect.gen(function* () {
    const premises = yield* openPremises(options.dir, options.env ?? process.env);
    const { name, whereabouts } = premises;
    for (const ref of premises.kept) onEvent?.({ type: "kept", ref });
    const policy = policyOf({ agent, confine, jobs: options.jobs }, undefined, whereabouts.root);
    const findings = policyFindings(policy);
    if (findings.length > 0) return yield* Effect.fail(new CookError("input", findings));
    if (agent !== undefined) yield* hireCrew(["code-writer"], { policy, settings: defaultSettings(), whereabouts });
    const remote = options.remote === undefined ? undefined : yield* remoteUrl(whereabouts, options.remote);
    const courier = yield* openCourier(connect, { temporal, taskQueue });

    const { jobs } = policy;
    const stations = yield* RcMap.make({
      lookup: (contract: string) => openStation(premises, { agent, confine, jobs }, contract),
      idleTimeToLive: KEEP_WARM,
    });
    const place: Workplace = {
      ...premises,
      courier,
      remote,
      handedIn: [],
      writable: new Set(),
      // What was wrong with this machine may be put right before the next order.
      stationFor: (contract) =>
        Effect.tapError(RcMap.get(stations, contract), () => RcMap.invalidate(stations, contract)),
    };
    yield* Effect.addFinalizer(() => dropRefs(place, place.handedIn));
    const run = yield* FiberSet.makeRuntimePromise<FileSystem>();
    const take: Taker["take"] = async (ticket, stop) => {
      onEvent?.({ type: "taken", ticket });
      const reply = await run(doOrder(place, ticket, stop));
      onEvent?.({ type: "replied", ticket, reply });
      return reply;
    };
    const onReady = (): void => onEvent?.({ type: "ready", name, taskQueue, jobs });
    yield* Effect.raceFirst(
      whileOpen((stop) => courier.takeTickets({ name, jobs, take, onReady }, stop)),
      aborted(signal),
    );
  });
  signal.throwIfAborted();
  return toPromise(Effect.mapError(Effect.scoped(working), asCookError));
}
