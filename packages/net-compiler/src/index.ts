export { type Compiled, type CompileOptions, compilePlan } from "./compile-plan.js";
export { LIFE, type StepName, type StepOutcome, type UnitSignal } from "./life.js";
export type { UnitProgress } from "./progress.js";
export { properEndOf } from "./proper-end.js";
export { type Proof, provePlan } from "./prove-plan.js";
export { RUN_UNIT, type Unit, unitsOf } from "./units.js";
