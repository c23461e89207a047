import type { CapabilityError } from "@brunchkit/capabilities";
import { CookError, type FindSettingsOptions, isRecipeFault, type Proposal, SURVEY_HINT } from "@brunchkit/cook";
import { renderSurveyEnd } from "../render/survey.js";
import { attendSurvey } from "../terminal/attend-survey.js";
import { canAsk, confirm } from "../terminal/confirm.js";
import type { Session } from "../terminal/session.js";

/**
 * Starts a run and, if it stops because the project's settings do not work, offers a survey and then a new start.
 * `--yes` approves a plan, and is no consent to this, so with no terminal the error only names the command.
 */
export async function offeringSurvey<Run>(
  session: Session,
  { dir, agent, confine, budget }: Pick<FindSettingsOptions, "dir" | "agent" | "confine" | "budget">,
  start: (onProposal: (proposal: Proposal) => void) => Promise<Run>,
): Promise<Run> {
  const proposals: Proposal[] = [];
  try {
    return await start((proposal) => proposals.push(proposal));
  } catch (error) {
    // A new project has nothing to survey.
    if (!isRefusal(error) || !error.findings.some(isRecipeFault) || proposals[0]?.origin === null) throw error;
    if (canAsk()) {
      const options = { dir, agent, confine, budget, trouble: error.findings, agentIsOptional: true, yes: false };
      const found = await attendSurvey(session, options);
      if (found.logs !== undefined) process.stderr.write(`${renderSurveyEnd(found, session.errColors)}\n\n`);
      if (found.status === "saved") {
        if (await confirm("Start again with them?", session.signal)) return start(() => undefined);
        const message = "The settings are saved, and nothing was cooked.";
        throw new CookError("input", [{ code: "not-approved", severity: "error", message, hint: "Run it again." }]);
      }
    }
    const findings = error.findings.map((finding) =>
      isRecipeFault(finding) ? { ...finding, hint: [finding.hint, SURVEY_HINT].filter(Boolean).join("\n") } : finding,
    );
    throw new CookError(error.kind, findings);
  }
}

const isRefusal = (error: unknown): error is Pick<CookError, "kind" | "findings"> =>
  error instanceof Error &&
  "_tag" in error &&
  (error._tag === "CookError" || (error._tag === "CapabilityError" && (error as CapabilityError).kind !== "agent"));
