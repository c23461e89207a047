import type { Reply, Ticket } from "@brunchkit/workers/internal";
import {
  ActivityExecutionAlreadyStartedError,
  ActivityExecutionFailedError,
  ActivityNotFoundError,
  TimeoutFailure,
} from "@temporalio/client";
import { ACTIVITY, activityId } from "./names.js";
import type { Server } from "./server.js";

/** A step bounds its own agents and commands. This only ends one whose worker beats and never finishes. */
const LONGEST_STEP = "48 hours";

/** The server never tries an order again: the run does, under a new id, so that no two workers can answer for one. */
export async function send(
  { client }: Server,
  ticket: Ticket,
  { taskQueue, heartbeatTimeoutMs }: { taskQueue: string; heartbeatTimeoutMs: number },
): Promise<void> {
  try {
    await client.activity.start(ACTIVITY.step, {
      id: activityId(ticket.order),
      taskQueue,
      args: [ticket],
      heartbeatTimeout: heartbeatTimeoutMs,
      scheduleToCloseTimeout: LONGEST_STEP,
      retry: { maximumAttempts: 1 },
      idReusePolicy: "REJECT_DUPLICATE",
    });
  } catch (error) {
    if (!(error instanceof ActivityExecutionAlreadyStartedError)) throw error;
  }
}

export async function awaitReply({ client }: Server, order: string): Promise<Reply> {
  try {
    return await client.activity.getHandle<Reply>(activityId(order)).result();
  } catch (error) {
    if (error instanceof ActivityNotFoundError)
      return { status: "lost", why: "the Temporal server no longer knew of it" };
    if (!(error instanceof ActivityExecutionFailedError)) throw error;
    const { cause } = error;
    const isSilence = cause instanceof TimeoutFailure && cause.timeoutType === "HEARTBEAT";
    return { status: "lost", why: isSilence ? "its worker fell silent" : `it ended with "${cause?.message}"` };
  }
}

/** An order that has ended, or was never queued, needs no cancelling. */
export async function cancel({ client }: Server, order: string): Promise<void> {
  const handle = client.activity.getHandle(activityId(order));
  try {
    await handle.cancel("The run was stopped.");
  } catch (error) {
    if (error instanceof ActivityNotFoundError) return;
    if ((await handle.describe()).status === "RUNNING") throw error;
  }
}
