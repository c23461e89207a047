import type { Entry } from "@brunchkit/interpreter";
import { LIFE, type StepName } from "@brunchkit/net-compiler";
import type { RunEvent } from "../run/run-event.js";
import type { StepResult } from "../run/step-result.js";

/** Who does a step: an agent, or Brunch itself as a check or a landing. */
export type Worker = "agent" | "check" | "landing";

/** One step of one unit. Times are on the run's own clock, which stands still while no process works on it. */
export interface Stint {
  readonly unit: string;
  readonly step: string;
  readonly worker: Worker;
  /** From 0. No two stints of one worker and seat overlap. */
  readonly seat: number;
  readonly startMs: number;
  endMs?: number;
  /** Absent from one that has ended if it was cut off. */
  outcome?: string;
  result?: Pick<StepResult, "failure" | "halt" | "idle">;
}

/** When each step of a run was done. */
export interface History {
  /** In the order in which they began. */
  readonly stints: Stint[];
  readonly open: Map<string, Stint>;
  /** Where the run was taken up again, and how long it had stood. */
  readonly breaks: { readonly atMs: number; readonly forMs: number }[];
  /** The run's clock at its last event, and the time of that event. */
  clockMs: number;
  at: number;
}

export const emptyHistory = (at: number): History => ({ stints: [], open: new Map(), breaks: [], clockMs: 0, at });

/** Folds one event in, in place. */
export function remember(history: History, entry: Entry<RunEvent>): void {
  const { stints, open, breaks } = history;
  // A resume may take answers, and warn, before it says that it has resumed. Neither is a sign that work went on.
  if (entry.type === "answered" || entry.type === "warning") return;
  const passed = Math.max(0, entry.at - history.at);
  history.at = entry.at;
  if (entry.type === "resumed") breaks.push({ atMs: history.clockMs, forMs: passed });
  else history.clockMs += passed;
  const now = history.clockMs;

  if (entry.type === "resumed" || entry.type === "run-ended") {
    for (const stint of open.values()) stint.endMs = now;
    open.clear();
  }
  // A net that is compiled again starts once more the steps that never stopped.
  if (entry.type === "step-started" && entry.unit !== undefined && !open.has(entry.unit)) {
    const { unit, step } = entry;
    const worker = step === "land" ? "landing" : LIFE[step as StepName]?.agent ? "agent" : "check";
    const taken = new Set([...open.values()].filter((each) => each.worker === worker).map((each) => each.seat));
    let seat = 0;
    while (taken.has(seat)) seat += 1;
    const stint: Stint = { unit, step, worker, seat, startMs: now };
    stints.push(stint);
    open.set(unit, stint);
  }
  if (entry.type === "step-ended") {
    const stint = open.get(entry.unit ?? "");
    const { failure, halt, idle } = entry.result;
    if (stint) Object.assign(stint, { endMs: now, outcome: entry.outcome, result: { failure, halt, idle } });
    open.delete(entry.unit ?? "");
  }
}

/** How long a run has been worked on. A process that died counts until the last thing that it recorded. */
export const elapsedOf = ({ clockMs, at }: History, live: boolean): number =>
  clockMs + (live ? Math.max(0, Date.now() - at) : 0);

/** A step, as a person is told of it. */
export interface Span {
  readonly unit: string;
  readonly step: string;
  readonly startMs: number;
  readonly endMs: number;
  readonly state: "running" | "ended" | "sent-back" | "halted" | "interrupted";
}

export function spanOf(stint: Stint, { live, nowMs }: { live: boolean; nowMs: number }): Span {
  const { unit, step, startMs, endMs, outcome, result } = stint;
  const span = { unit, step, startMs, endMs: endMs ?? nowMs };
  if (outcome === undefined) return { ...span, state: live && endMs === undefined ? "running" : "interrupted" };
  return { ...span, state: outcome === "halt" ? "halted" : result?.failure ? "sent-back" : "ended" };
}
