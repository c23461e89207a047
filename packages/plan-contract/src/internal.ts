// What Brunch's other packages use. Any release may change it.
export type { Criterion, Example, PlanSpec, Probe, SpecItem, Verification } from "./plan.js";
export type { Repair } from "./repair/repair.js";
export type { PlanScore } from "./score/score-plan.js";
