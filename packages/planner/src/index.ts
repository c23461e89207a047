export { architectPlan } from "./architect.js";
export type { Consultant } from "./consult.js";
export { proposeEdits, type Revision } from "./edits/propose-edits.js";
export { proposeReplan, type Replanning } from "./edits/propose-replan.js";
export { PlannerError } from "./planner-error.js";
export { projectPlan, requirementsToBuild } from "./project-plan.js";
export type { Planned, Setting } from "./setting.js";
