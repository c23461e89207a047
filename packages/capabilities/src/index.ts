export { CapabilityError } from "./capability-error.js";
export { carryOn } from "./carry-on.js";
export { type PlanOptions, planSpec, type PlanWritten } from "./plans/plan-spec.js";
export { type ReviseOptions, revisePlan } from "./plans/revise-plan.js";
export { serve, type Served, type ServeOptions } from "./serve.js";
export { extractSpec } from "./specs/extract-spec.js";
export { readSpec, type ReadSpec } from "./specs/read-spec.js";
