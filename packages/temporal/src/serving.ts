import type { Transport } from "@brunchkit/workers";
import type { OrderHandler, Reply, Ticket } from "@brunchkit/workers/internal";
import { Context } from "@temporalio/activity";
import { DefaultLogger, NativeConnection, Runtime, Worker, type WorkerOptions } from "@temporalio/worker";
import { ACTIVITY, rollCallQueue, runQueue } from "./names.js";
import type { Server } from "./server.js";

/** A heartbeat's answer is also how a worker learns that its step is cancelled. */
const BEAT_MS = 1000;

/** Serves a task queue's steps, and beside it the roll call. */
export function takeOrders(
  server: Server,
  { name, jobs, take, onReady, taskQueue }: OrderHandler & { readonly taskQueue: string },
  signal: AbortSignal,
): Promise<void> {
  async function step(ticket: Ticket): Promise<Reply> {
    const context = Context.current();
    const beating = setInterval(() => context.heartbeat(), BEAT_MS);
    try {
      return await take(ticket, AbortSignal.any([context.cancellationSignal, signal]));
    } finally {
      clearInterval(beating);
    }
  }
  const steps = {
    taskQueue,
    identity: name,
    activities: { [ACTIVITY.step]: step },
    maxConcurrentActivityTaskExecutions: jobs,
    maxHeartbeatThrottleInterval: BEAT_MS,
  };
  const present = (): Promise<string> => Promise.resolve(name);
  const rollCall = {
    taskQueue: rollCallQueue(taskQueue),
    identity: name,
    activities: { [ACTIVITY.rollCall]: present },
  };
  return serve(server, { queues: [steps, rollCall], onReady }, signal);
}

/** Serves a run's own queue, on which its workers tell what they spend. */
export const listen = (
  server: Server,
  { runId, hear }: { runId: string; hear: Parameters<Transport["listen"]>[1] },
  signal: AbortSignal,
): Promise<void> =>
  serve(server, { queues: [{ taskQueue: runQueue(runId), activities: { [ACTIVITY.news]: hear } }] }, signal);

async function serve(
  { access, namespace }: Server,
  { queues, onReady }: { readonly queues: readonly WorkerOptions[]; readonly onReady?: () => void },
  signal: AbortSignal,
): Promise<void> {
  quietRuntime();
  const connection = await NativeConnection.connect(access);
  const failed = new AbortController();
  const stop = AbortSignal.any([signal, failed.signal]);
  const stopped = new Promise((resolve) =>
    stop.aborted ? resolve(undefined) : stop.addEventListener("abort", resolve),
  );
  let running = 0;
  const run = async (options: WorkerOptions): Promise<void> => {
    const worker = await Worker.create({ ...options, connection, namespace });
    void stopped.then(() => worker.getState() === "RUNNING" && worker.shutdown());
    const ended = worker.run();
    if ((running += 1) === queues.length) onReady?.();
    await ended;
  };
  await Promise.all(queues.map((options) => run(options).catch((error: unknown) => failed.abort(error))));
  await connection.close();
  failed.signal.throwIfAborted();
}

/** By default the SDK logs to the terminal, and takes the process's signals for itself. */
function quietRuntime(): void {
  // A program that uses Temporal for itself keeps the runtime that it made.
  if (Runtime._instance) return;
  Runtime.install({
    logger: new DefaultLogger("ERROR", () => undefined),
    telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
    shutdownSignals: [],
  });
}
