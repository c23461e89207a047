/** What happens to a running net. Each event is one firing. */
export type NetEvent<Result = unknown> = Fired | StepStarted | StepEnded<Result>;

interface Firing {
  readonly transition: string;
  readonly unit?: string | undefined;
  readonly signal?: string | undefined;
}

interface Fired extends Firing {
  readonly type: "fired";
}

interface StepStarted extends Firing {
  readonly type: "step-started";
  readonly step: string;
}

/** It carries the step's outcome and result, so that the work can be carried over to a different net. */
interface StepEnded<Result> extends Firing {
  readonly type: "step-ended";
  readonly step: string;
  readonly outcome: string;
  readonly result: Result;
}

/** An event as it is stored: numbered from 1, and timed in milliseconds since 1970. */
export type Entry<Event> = Event & { readonly seq: number; readonly at: number };
