export { architectPlan } from "./architect.js";
export { proposeEdits } from "./edits/propose-edits.js";
export { PlannerError } from "./planner-error.js";
export { projectPlan } from "./project-plan.js";
export type { Planned } from "./setting.js";
