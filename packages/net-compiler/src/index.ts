export { DEFAULT_LIMITS, followReturns } from "./budgets.js";
export { type Compiled, type CompileOptions, compilePlan } from "./compile-plan.js";
export type { UnitProgress, UnitSignal } from "./progress.js";
export { type Proof, properEndOf, provePlan } from "./prove-plan.js";
export {
  isStep,
  isWorkerStep,
  labelOf,
  LAST_CHECKS,
  needsAgent,
  STEP_NAMES,
  type StepName,
  type StepOutcome,
  STEPS,
  type WorkerStepName,
} from "./steps.js";
export { hasChecks } from "./subnet/unit-shape.js";
export { RUN_UNIT, type Unit, unitsOf } from "./units.js";
