import { STEP_NAMES, type StepName, type StepOutcome } from "../life.js";

/** What a forecast believes about steps. */
export interface Model {
  readonly steps: Readonly<Record<StepName, StepModel>>;
  /** The runs that it has learned something from. */
  readonly learnedFromRuns: number;
}

/** What one step takes, and how it ends. */
export interface StepModel {
  /** Equally likely durations, in rising order. */
  readonly seconds: readonly number[];
  /** Equally likely costs, in rising order. Null if its agent reports none. */
  readonly usd: readonly number[] | null;
  /** The relative weight of each outcome. */
  readonly outcomes: Readonly<Record<string, number>>;
  /** Which of those are assumptions. */
  readonly assumed: readonly ("time" | "cost" | "outcomes")[];
}

/** Median seconds, median dollars, and outcomes in a hundred. These are guesses, and docs/forecast.md lists them. */
const ASSUMPTIONS: {
  readonly [Step in StepName]: readonly [number, number, Partial<Record<StepOutcome<Step>, number>>];
} = {
  prepare: [1, 0, { "needs-tests": 100 }],
  "write-tests": [90, 0.2, { written: 99.7, halt: 0.3 }],
  red: [5, 0, { ready: 92, refused: 8 }],
  "write-code": [150, 0.35, { written: 98.7, disputed: 1, halt: 0.3 }],
  arbitrate: [40, 0.08, { upheld: 50, overruled: 50 }],
  audit: [1, 0, { passed: 98, failed: 2 }],
  green: [5, 0, { passed: 85, failed: 14, "failed-in-tests": 1 }],
  gates: [10, 0, { passed: 95, failed: 4, "failed-in-tests": 1 }],
  ground: [40, 0.08, { grounded: 100 }],
  probe: [5, 0, { passed: 85, failed: 15 }],
  examples: [3, 0, { passed: 85, failed: 15 }],
  triage: [0.2, 0, { review: 100 }],
  review: [40, 0.08, { passed: 90, failed: 10 }],
  land: [20, 0, { landed: 96, failed: 2, conflict: 2 }],
};

/** The middles of the tenths of a log-normal distribution with a median of 1 and a sigma of 0.5. */
const SPREAD = [0.44, 0.6, 0.71, 0.82, 0.94, 1.06, 1.21, 1.4, 1.68, 2.28];

/** A value for every step. */
export const forEachStep = <Value>(of: (step: StepName) => Value): Record<StepName, Value> =>
  Object.fromEntries(STEP_NAMES.map((step) => [step, of(step)])) as Record<StepName, Value>;

/** What is believed of a step before any run. */
export function assumedStep(step: StepName): StepModel {
  const [seconds, usd, outcomes] = ASSUMPTIONS[step];
  return {
    seconds: SPREAD.map((factor) => factor * seconds),
    usd: SPREAD.map((factor) => factor * usd),
    outcomes,
    assumed: usd > 0 ? ["time", "cost", "outcomes"] : ["time", "outcomes"],
  };
}

/** The model of a repository with no past. */
export const assumedModel = (): Model => ({ steps: forEachStep(assumedStep), learnedFromRuns: 0 });
