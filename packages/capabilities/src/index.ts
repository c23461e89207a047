export { CapabilityError } from "./capability-error.js";
export { type CarriedOn, carryOn } from "./carry-on.js";
export type { AgentOptions } from "./desk.js";
export { type PlanOptions, planSpec, type PlanWritten } from "./plans/plan-spec.js";
export { serve, type Served, type ServeOptions } from "./serve.js";
export { extractSpec } from "./specs/extract-spec.js";
export { readSpec, type ReadSpec } from "./specs/read-spec.js";
export { type ProposedEdits, type ReviseOptions, revisePlan } from "./plans/revise-plan.js";
export type { NotBuilt } from "./plans/draft-plan.js";
