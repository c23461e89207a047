import { openPullRequest } from "@brunchkit/cook/internal";
import { terminalCapability } from "../capability.js";
import { type DoOptions, doRequest } from "../requests/do-request.js";
import { reviseRun } from "../requests/revise-run.js";
import { advisingSurvey } from "./attended-run-capabilities.js";

/** Requests from a person at hand, who is asked to approve them. Each call lasts until its run ends. */
export const ATTENDED_REQUEST_CAPABILITIES = {
  "run.doAttended": terminalCapability((options: DoOptions) => advisingSurvey(() => doRequest(options))),
  "run.reviseAttended": terminalCapability(reviseRun),
  "run.prAttended": terminalCapability(openPullRequest),
};
