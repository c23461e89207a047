import { findSettings, type FindSettingsOptions, type FoundSettings } from "@brunchkit/cook";
import { renderSurveyStep } from "../render/survey.js";
import { confirm } from "./confirm.js";
import type { Session } from "./session.js";

/** Does a survey with the user at hand. Each step is shown first, and is asked about unless `yes`. */
export function attendSurvey(
  { signal, errColors, say }: Session,
  { yes, ...options }: Omit<FindSettingsOptions, "approve"> & { readonly yes: boolean },
): Promise<FoundSettings> {
  return findSettings({
    ...options,
    signal,
    onNews: say,
    approve(step) {
      const { shown, question } = renderSurveyStep(step, errColors);
      process.stderr.write(`\n${shown}\n\n${yes ? `${question} Yes, by --yes.\n` : ""}`);
      return yes || confirm(question, signal);
    },
  });
}
