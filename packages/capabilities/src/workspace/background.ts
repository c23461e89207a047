/** Work that outlives the call that began it, and never the workspace. */
export interface Background {
  /** Aborts when the workspace is stopped. */
  readonly signal: AbortSignal;
  /** Runs after any earlier job of the same name. It does not reject: `problem` says what went wrong. */
  readonly start: (name: string, job: (signal: AbortSignal) => Promise<unknown>) => void;
  /** Gives a job a second name. */
  readonly alias: (name: string, other: string) => void;
  readonly job: (name: string) => Job | undefined;
  readonly stop: () => void;
  readonly settled: () => Promise<void>;
}

interface Job {
  readonly abort: () => void;
  readonly ended: Promise<void>;
  busy: boolean;
  result?: unknown;
  problem?: string;
}

export function openBackground(outer: AbortSignal | undefined): Background {
  const stopping = new AbortController();
  const signal = outer ? AbortSignal.any([outer, stopping.signal]) : stopping.signal;
  const jobs = new Map<string, Job>();
  return {
    signal,
    start(name, work) {
      const own = new AbortController();
      const ended = Promise.resolve(jobs.get(name)?.ended)
        .then(() => work(AbortSignal.any([signal, own.signal])))
        .then(
          (result) => void (job.result = result),
          (error: unknown) => void (job.problem = (error as Error).message),
        )
        .finally(() => (job.busy = false));
      const job: Job = { abort: () => own.abort(), ended, busy: true };
      jobs.set(name, job);
    },
    alias: (name, other) => void jobs.set(other, jobs.get(name) as Job),
    job: (name) => jobs.get(name),
    stop: () => stopping.abort(),
    async settled() {
      const busy = (): Job[] => [...jobs.values()].filter((job) => job.busy);
      while (busy().length > 0) await Promise.all(busy().map(({ ended }) => ended));
    },
  };
}
