import { runWorker, type WorkerEvent, type WorkerOptions } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { plural } from "../render/text.js";
import type { Session } from "../terminal/session.js";
import { connect } from "./temporal.js";

export type WorkerFlags = Pick<WorkerOptions, "temporal" | "taskQueue" | "remote" | "jobs" | "agent" | "confine">;

export async function worker(session: Session, dir: string | undefined, flags: WorkerFlags): Promise<Outcome> {
  session.catchSignals();
  const { signal, say } = session;
  let steps = 0;
  const onEvent = (event: WorkerEvent): void => {
    if (event.type === "replied" && event.reply.status === "ended") steps += 1;
    say(lineOf(event, flags));
  };
  await runWorker({ ...flags, dir, connect, signal, onEvent });
  return { exit: EXIT.interrupted, json: { ok: true, steps }, text: `Stopped, after ${plural(steps, "step")}.` };
}

function lineOf(event: WorkerEvent, { temporal }: WorkerFlags): string {
  if (event.type === "ready")
    return `The worker ${event.name} takes ${plural(event.jobs, "step")} at once from the task queue "${event.taskQueue}" at ${temporal}. Ctrl-C stops it.`;
  if (event.type === "kept") return `What a worker that died here had not handed in is kept at ${event.ref}.`;
  const { runId, unit, step } = event.ticket;
  const subject = `${runId} ${unit} ${step}`;
  if (event.type === "taken") return `${subject}: begun`;
  const { reply } = event;
  if (reply.status === "refused") return `${subject}: refused. ${reply.message} ${reply.hint}`;
  return `${subject}: ${reply.status === "ended" ? "handed in" : `given up, as ${reply.why}`}`;
}
