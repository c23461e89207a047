export { isIssueReference } from "./issue-reference.js";
export { readIssue } from "./read-issue.js";
