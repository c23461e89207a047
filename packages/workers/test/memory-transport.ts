import { setTimeout as sleep } from "node:timers/promises";
import type { OrderHandler, Reply, SpendPermission, SpendReport, Ticket, Transport } from "../src/transport.js";

interface Job {
  ticket: Ticket;
  stop: AbortController;
  taken: boolean;
  reply?: Reply;
}

async function until<A>(found: () => A | undefined, signal: AbortSignal): Promise<A> {
  for (let value = found(); ; value = found()) {
    if (value !== undefined) return value;
    await sleep(10, undefined, { signal });
  }
}

/** A transport for runs and workers in one process. `wire` has every message that it carried, and `busy` names workers that take none. */
export function memoryTransport(patienceMs = 60_000) {
  const jobs = new Map<string, Job>();
  const listeners = new Map<string, (news: SpendReport) => Promise<SpendPermission>>();
  const wire: string[] = [];
  const carry = <A>(message: A): A => JSON.parse(wire[wire.push(JSON.stringify(message)) - 1]!);
  const workers = new Set<OrderHandler>();
  const busy = new Set<string>();
  const transport: Transport = {
    patienceMs,
    hasWorkers: async (_, besides = []) =>
      [...busy, ...[...workers].map(({ name }) => name)].some((name) => !besides.includes(name)),
    async send(ticket) {
      jobs.set(ticket.order, { ticket: carry(ticket), stop: new AbortController(), taken: false });
    },
    awaitReply: (order, signal) =>
      until(() => (jobs.has(order) ? jobs.get(order)!.reply : { status: "lost", why: "it is unknown" }), signal),
    async cancel(order) {
      const job = jobs.get(order);
      job?.stop.abort();
      if (job && !job.taken) Object.assign(job, { taken: true, reply: { status: "lost", why: "it was cancelled" } });
    },
    async listen(runId, hear, signal) {
      listeners.set(runId, hear);
      await until(() => undefined, signal).catch(() => listeners.delete(runId));
    },
    tell: async (news, signal) => carry(await (await until(() => listeners.get(news.runId), signal))(carry(news))),
    async takeOrders(taker, signal) {
      const { jobs: slots, take, onReady } = taker;
      const claim = () => [...jobs.values()].find((job) => !job.taken && (job.taken = true));
      workers.add(taker);
      onReady();
      const slot = async () => {
        while (!signal.aborted) {
          const job = await until(claim, signal).catch(() => undefined);
          const reply = job && carry(await take(job.ticket, AbortSignal.any([signal, job.stop.signal])));
          if (job) job.reply ??= reply!;
        }
      };
      await Promise.all(Array.from({ length: slots }, slot));
      workers.delete(taker);
    },
    close: async () => undefined,
  };
  return { transport, wire, jobs, busy, connect: async () => transport };
}
