export type { DocumentPath, Finding } from "./finding.js";
export type { Criterion, Epic, Example, Plan, PlanSpec, Probe, Slice, SpecItem, Verification } from "./plan.js";
