import { needsAgent, type StepName } from "../steps.js";
import { assumedStep, forEachStep, type Model, type StepModel } from "./model.js";
import { type Observation, observationsIn } from "./observations.js";

/** The fewest observations that replace an assumption. */
const ENOUGH = 5;

/** How many observations the assumed outcomes count for, so that a few lucky steps do not make failure impossible. */
const PRIOR = 5;

/**
 * Learns steps' durations, costs and outcomes from past journals, each given as its parsed lines.
 * Wherever there is too little to go on it keeps an assumption, and marks it.
 */
export function learnModel(journals: Iterable<readonly unknown[]>): Model {
  const seen = forEachStep((): Observation[] => []);
  let runs = 0;
  for (const journal of journals) {
    const observations = observationsIn(journal);
    if (observations.length > 0) runs += 1;
    for (const observation of observations) seen[observation.step].push(observation);
  }
  const hasLearned = Object.values(seen).some(({ length }) => length >= ENOUGH);
  return { steps: forEachStep((step) => learnStep(step, seen[step])), learnedFromRuns: hasLearned ? runs : 0 };
}

function learnStep(step: StepName, seen: readonly Observation[]): StepModel {
  const guess = assumedStep(step);
  const seconds = enoughOf(seen.map((each) => each.seconds));
  const isUnpriced = seen.filter((each) => each.usd === null).length >= ENOUGH;
  const usd = needsAgent(step) ? (enoughOf(seen.map((each) => each.usd)) ?? (isUnpriced ? null : undefined)) : [0];
  const outcomes = seen.length >= ENOUGH ? counted(seen, guess.outcomes) : undefined;
  const learned = { time: seconds, cost: usd, outcomes };
  return {
    seconds: seconds ?? guess.seconds,
    usd: usd === undefined ? guess.usd : usd,
    outcomes: outcomes ?? guess.outcomes,
    assumed: guess.assumed.filter((part) => learned[part] === undefined),
  };
}

function enoughOf(values: readonly (number | null | undefined)[]): number[] | undefined {
  const known = values.filter((value) => typeof value === "number");
  return known.length >= ENOUGH ? known.sort((a, b) => a - b) : undefined;
}

function counted(seen: readonly Observation[], percentages: StepModel["outcomes"]): Record<string, number> {
  const weights = Object.fromEntries(
    Object.entries(percentages).map(([name, share = 0]) => [name, (PRIOR * share) / 100]),
  );
  for (const { outcome } of seen) weights[outcome] = (weights[outcome] ?? 0) + 1;
  return weights;
}
