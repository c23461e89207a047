import type { Entry, NetEvent } from "@brunchkit/interpreter";
import { type StepName, type Unit, type UnitSignal, unitsOf } from "@brunchkit/net-compiler";
import type { Baseline, RunEnded, RunEvent, RunStarted } from "./run-event.js";
import type { Evidence, Failure, Halt, StepResult, Work } from "./step-result.js";

/** A run as its journal tells it. Everything that shows or continues a run reads this, and only `apply` changes it. */
export interface RunState {
  readonly started: Entry<RunStarted>;
  readonly units: ReadonlyMap<string, UnitState>;
  readonly warnings: Set<string>;
  readonly spend: { usd: number | null; unpriced: boolean; inputTokens: number; outputTokens: number };
  baseline?: Baseline;
  ended?: RunEnded;
  /** The time of the last event. */
  at: number;
}

/** One slice, epic or final check. */
export interface UnitState extends Unit {
  status: "pending" | "running" | "done" | "halted" | "blocked";
  /** The step in flight. */
  step?: StepName | undefined;
  /** When it began that step, or began to wait. */
  since: number;
  startedAt?: number;
  /** How many times each step has ended. */
  readonly counts: Partial<Record<StepName, number>>;
  work?: Work;
  evidence: Evidence;
  readonly failures: Failure[];
  halt?: Halt;
  usd: number | null;
}

export function initialState(started: Entry<RunStarted>): RunState {
  const fresh = (unit: Unit): UnitState => ({
    ...unit,
    status: "pending",
    since: started.at,
    counts: {},
    evidence: {},
    failures: [],
    usd: null,
  });
  return {
    started,
    units: new Map(unitsOf(started.plan).map((unit) => [unit.id, fresh(unit)])),
    warnings: new Set(),
    spend: { usd: null, unpriced: false, inputTokens: 0, outputTokens: 0 },
    at: started.at,
  };
}

/** Folds one event in. It changes the state in place, as a copy for each event would make a run quadratic. */
export function apply(state: RunState, entry: Entry<RunEvent>): void {
  state.at = entry.at;
  if (entry.type === "baseline") state.baseline = entry;
  else if (entry.type === "warning") state.warnings.add(entry.message);
  else if (entry.type === "run-ended") state.ended = entry;
  else if (entry.type === "spent") {
    const { spend } = state;
    const { usd, inputTokens, outputTokens } = entry.usage;
    spend.inputTokens += inputTokens;
    spend.outputTokens += outputTokens;
    if (usd === null) spend.unpriced = true;
    else
      for (const account of [spend, state.units.get(entry.unit)]) if (account) account.usd = (account.usd ?? 0) + usd;
  } else if ("transition" in entry) {
    const unit = state.units.get(entry.unit ?? "");
    if (unit) applyFiring(unit, entry);
  }
}

function applyFiring(unit: UnitState, entry: Entry<NetEvent<StepResult>>): void {
  unit.since = entry.at;
  if (entry.type === "step-started") unit.step = entry.step as StepName;
  if (entry.type === "step-ended") {
    const { work, evidence, failure, halt } = entry.result;
    const step = entry.step as StepName;
    unit.step = undefined;
    unit.counts[step] = (unit.counts[step] ?? 0) + 1;
    if (work) unit.work = work;
    const putBack = [...new Set([...(unit.evidence.putBack ?? []), ...(evidence?.putBack ?? [])])];
    if (evidence) unit.evidence = { ...unit.evidence, ...evidence, putBack };
    if (failure) unit.failures.push(failure);
    if (halt) unit.halt = halt;
  }
  const signal = entry.signal as UnitSignal | undefined;
  if (signal === "started") [unit.status, unit.startedAt] = ["running", entry.at];
  else if (signal === "exhausted")
    [unit.status, unit.halt] = ["halted", haltAfter(unit.failures.at(-1), "retries-exhausted")];
  else if (signal !== undefined) unit.status = signal;
}

/** The halt that a failure ends in. A reason that names what kept failing wins over the general one. */
export function haltAfter(failure: Failure | undefined, general: "retries-exhausted" | "stalled"): Halt {
  const kind = failure?.kind;
  const reason =
    kind === "not-reachable" ? kind : kind === "never-red" || kind === "unsound-tests" ? "never-red" : general;
  return { reason, summary: failure?.summary ?? "It ran out of attempts." };
}
