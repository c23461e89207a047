import { waitGraph } from "../graph/wait-graph.js";
import type { Plan } from "../plan.js";
import { applyRules, indexById } from "../rules/apply-rules.js";
import { coverage, seams } from "./checking.js";
import { singleWriters, sliceSize } from "./division.js";
import type { Measure } from "./measure.js";
import { redundancy, width } from "./ordering.js";

/** How well a plan is shaped. The score and each value run from 0 to 1. */
export interface PlanScore {
  readonly score: number;
  readonly verdict: "accept" | "reject";
  readonly measures: readonly { readonly name: string; readonly value: number; readonly note: string }[];
}

const MEASURES: Readonly<Record<string, Measure>> = {
  coverage,
  seams,
  "single-writers": singleWriters,
  "redundant-edges": redundancy,
  "slice-size": sliceSize,
  width,
};

/**
 * Scores a plan's shape as the mean of its measures. A grave fault halves the score, and only a score above a half is
 * accepted, so the figure and the verdict never seem to disagree.
 */
export function scorePlan(plan: Plan): PlanScore {
  const sliceIds = indexById(plan.slices);
  const epicIds = indexById(plan.epics);
  const context = { plan, sliceIds, epicIds, graph: waitGraph(plan, sliceIds, epicIds) };
  const readings = Object.entries(MEASURES).map(([name, measure]) => ({ name, ...measure(context) }));
  const isGrave =
    readings.some(({ rejects }) => rejects) ||
    applyRules(plan, () => false, { emitted: true }).some(({ severity }) => severity === "error");
  const mean = readings.reduce((sum, { value }) => sum + value, 0) / readings.length;
  const score = rounded(isGrave ? mean / 2 : mean);
  return {
    score,
    verdict: score > 0.5 ? "accept" : "reject",
    measures: readings.map(({ name, value, note }) => ({ name, value: rounded(value), note })),
  };
}

/** To three places, but never up to 1: one fault among 50,000 slices still shows. */
const rounded = (value: number): number => (value === 1 ? 1 : Math.min(0.999, Math.round(value * 1000) / 1000));
