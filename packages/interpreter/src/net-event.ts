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

/** A request to do a step. */
export interface StepCall {
  /** The id of the transition that dispatched it. */
  readonly transition: string;
  readonly step: string;
  readonly unit: string | undefined;
}

/** How a step ended. The result must be JSON. */
export interface StepEnd<Result = unknown> {
  readonly outcome: string;
  readonly result: Result;
}
