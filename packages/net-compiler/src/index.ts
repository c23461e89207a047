export { type Compiled, type CompileOptions, compilePlan } from "./compile-plan.js";
export { LIFE } from "./life.js";
export type { StepName, StepOutcome, UnitSignal } from "./life.js";
export type { UnitProgress } from "./progress.js";
export { type Proof, provePlan } from "./prove-plan.js";
export { RUN_UNIT, type Unit, unitsOf } from "./units.js";
