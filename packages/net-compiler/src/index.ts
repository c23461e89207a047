export { type Compiled, type CompileOptions, compilePlan } from "./compile-plan.js";
export { properEndOf } from "./prove-plan.js";
export type { Unit } from "./units.js";
