import type { AgentSetupError, AgentSpecError } from "@brunchkit/agent-host";
import type { GitError } from "@brunchkit/git-workspace";
import { badEnvironment, badInput, type CookError } from "../cook-error.js";

/** The errors of the libraries beneath, as callers get them. */
export function asCookError(error: CookError | GitError | AgentSpecError | AgentSetupError): CookError {
  switch (error._tag) {
    case "CookError":
      return error;
    case "GitError":
      return badEnvironment("git-failed", error.message);
    case "AgentSpecError":
      return badInput("bad-agent", error.message, error.hint);
    case "AgentSetupError":
      return badEnvironment(error.code, error.message, error.hint);
  }
}
