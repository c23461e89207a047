// What Brunch's other packages use. Any release may change it.
export type { ForgeError } from "./forge-error.js";
export { isIssueReference } from "./issue-reference.js";
export { readFeedback } from "./read-feedback.js";
export { readIssue } from "./read-issue.js";
