import type { Transport } from "@brunchkit/workers";
import type { SpendPermission } from "@brunchkit/workers/internal";
import { ActivityExecutionFailedError } from "@temporalio/client";
import { randomUUID } from "node:crypto";
import { ask } from "./ask.js";
import { explained } from "./explain.js";
import { ACTIVITY, rollCallQueue, runQueue } from "./names.js";
import { awaitReply, cancel, send } from "./orders.js";
import { openServer, type Server } from "./server.js";
import { listen, takeOrders } from "./serving.js";

/** Which server to use. Its namespace, TLS and API key come from Temporal's own variables and configuration file. */
export interface ConnectOptions {
  /** As `host:port`. */
  readonly address: string;
  readonly taskQueue: string;
  /** `process.env` by default. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** How long a run waits for any worker, and a worker for its run. Five minutes by default. */
  readonly patienceMs?: number | undefined;
  /** How long a worker may be silent before its step goes to another. 20 seconds by default. */
  readonly heartbeatTimeoutMs?: number | undefined;
}

/** Connects to a Temporal server, for `cook`, `resume` or `runWorker` of `@brunchkit/cook`. */
export async function connect(options: ConnectOptions): Promise<Transport> {
  const { address, taskQueue, env = process.env, patienceMs = 300_000, heartbeatTimeoutMs = 20_000 } = options;
  const server = await openServer(address, env);
  return {
    patienceMs,
    hasWorkers: (signal, besides = []) => ask(server, signal, () => hasWorkers(server, taskQueue, besides)),
    send: (ticket, signal) => ask(server, signal, () => send(server, ticket, { taskQueue, heartbeatTimeoutMs })),
    awaitReply: (order, signal) => ask(server, signal, () => awaitReply(server, order)),
    cancel: (order, signal) => ask(server, signal, () => cancel(server, order)),
    tell: (news, signal) =>
      ask(server, signal, () =>
        server.client.activity.execute<SpendPermission>(ACTIVITY.news, {
          ...briefly(runQueue(news.runId), ACTIVITY.news),
          args: [news],
          scheduleToCloseTimeout: patienceMs,
        }),
      ),
    listen: (runId, hear, signal) => explained(server, listen(server, { runId, hear }, signal)),
    takeOrders: (taker, signal) => explained(server, takeOrders(server, { ...taker, taskQueue }, signal)),
    close: server.close,
  };
}

/** A process that takes such a task and dies is given up on soon, and the next is asked. */
const briefly = (
  taskQueue: string,
  name: string,
): { id: string; taskQueue: string; startToCloseTimeout: number; retry: { maximumInterval: number } } => ({
  id: `${name}-${randomUUID()}`,
  taskQueue,
  startToCloseTimeout: 5000,
  retry: { maximumInterval: 1000 },
});

/** Any one worker answers a roll call, and each has up to ten polls waiting for it. */
const CALLS_PER_WORKER = 20;

async function hasWorkers(server: Server, taskQueue: string, besides: readonly string[]): Promise<boolean> {
  for (let calls = 0; calls <= CALLS_PER_WORKER * besides.length; calls += 1) {
    const name = await callRoll(server, taskQueue);
    if (name === undefined) return false;
    if (!besides.includes(name)) return true;
  }
  return false;
}

/** The server's own list of pollers keeps the dead for minutes, and leaves out a worker whose slots are all taken. */
async function callRoll({ client }: Server, taskQueue: string): Promise<string | undefined> {
  const options = { ...briefly(rollCallQueue(taskQueue), ACTIVITY.rollCall), scheduleToCloseTimeout: 10_000 };
  try {
    return await client.activity.execute<string>(ACTIVITY.rollCall, options);
  } catch (error) {
    if (error instanceof ActivityExecutionFailedError) return undefined;
    throw error;
  }
}
