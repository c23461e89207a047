export { type DocumentPath, type DocumentResult, type Finding, readDocument } from "@brunchkit/documents";
export { checkPlan, type PlanCheck, type PlanOptions, type PlanResult, readPlan } from "./check-plan.js";
export { applyEdits, type EditOptions, type EditResult } from "./edits/apply-edits.js";
export { describeEdit } from "./edits/describe-edit.js";
export { editPlanText, type EditTextResult } from "./edits/edit-plan-text.js";
export type { EditFinding, PlanEdit } from "./edits/plan-edit.js";
export { planEditsSchema } from "./edits/read-edits.js";
export { fingerprintPlan } from "./fingerprint-plan.js";
export { formatPlan } from "./format/format-plan.js";
export {
  type Criterion,
  type Epic,
  type Example,
  type Plan,
  PLAN_LIMITS,
  planSchemas,
  type PlanSpec,
  type Probe,
  type Slice,
  type SpecItem,
  type Verification,
} from "./plan.js";
export type { Repair, RepairOptions } from "./repair/repair.js";
export { fixPlanText, repairPlan } from "./repair/repair-plan.js";
export { pathProblem } from "./repository-path.js";
export { type PlanScore, scorePlan } from "./score/score-plan.js";
