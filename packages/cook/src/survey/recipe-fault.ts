import { UNPROVED_CODES } from "@brunchkit/verifier";
import type { FileFinding } from "../cook-error.js";

const CODES: readonly string[] = ["no-profile", ...UNPROVED_CODES];

/** Whether a finding is one that other settings could cure: no profile was found, or the proof failed. */
export const isRecipeFault = ({ code }: FileFinding): boolean => CODES.includes(code);

/** What to add to the hint of such a finding. */
export const SURVEY_HINT = "`brunch init --survey` has an agent work out the settings.";
