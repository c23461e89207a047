import { STEP_NAMES, type StepName, STEPS } from "../steps.js";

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
  readonly outcomes: Readonly<Partial<Record<string, number>>>;
  /** Which of those are assumptions. */
  readonly assumed: readonly ("time" | "cost" | "outcomes")[];
}

/** The middles of the tenths of a log-normal distribution with a median of 1 and a sigma of 0.5. */
const SPREAD = [0.44, 0.6, 0.71, 0.82, 0.94, 1.06, 1.21, 1.4, 1.68, 2.28];

/** A value for every step. */
export const forEachStep = <Value>(of: (step: StepName) => Value): Record<StepName, Value> =>
  Object.fromEntries(STEP_NAMES.map((step) => [step, of(step)])) as Record<StepName, Value>;

/** What is believed of a step before any run. */
export function assumedStep(step: StepName): StepModel {
  const { seconds, usd, outcomes } = STEPS[step].prior;
  return {
    seconds: SPREAD.map((factor) => factor * seconds),
    usd: SPREAD.map((factor) => factor * usd),
    outcomes,
    assumed: usd > 0 ? ["time", "cost", "outcomes"] : ["time", "outcomes"],
  };
}

/** The model of a repository with no past. */
export const assumedModel = (): Model => ({ steps: forEachStep(assumedStep), learnedFromRuns: 0 });
