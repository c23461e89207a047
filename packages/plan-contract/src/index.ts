export { checkPlan, type PlanCheck, type PlanOptions } from "./check-plan.js";
export { type DocumentResult, readDocument } from "./document/read-document.js";
export type { DocumentPath, Finding } from "./finding.js";
export { fingerprintPlan } from "./fingerprint-plan.js";
export { PLAN_LIMITS } from "./limits.js";
export type { Criterion, Epic, Example, Plan, PlanSpec, Probe, Slice, SpecItem, Verification } from "./plan.js";
export { type PlanResult, readPlan } from "./read-plan.js";
export { pathProblem } from "./repository-path.js";
export { planSchemas } from "./shape/plan-schemas.js";
