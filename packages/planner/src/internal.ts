// What Brunch's other packages use. Any release may change it.
export { proposeReplan } from "./edits/propose-replan.js";
export { requirementsToBuild } from "./project-plan.js";
export { REQUEST_SLICE, requestPlan, revisedPlan, type RevisionWish } from "./request-plan.js";
export type { Setting } from "./setting.js";
