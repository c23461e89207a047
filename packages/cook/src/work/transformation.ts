import type { StepInput } from "./step.js";

/** Whether a unit is a slice with no new behaviour, whose code writer may change old tests along with the code. */
export const isTransformation = ({ config, brief, work }: StepInput): boolean =>
  brief.kind === "slice" && (work.noTest !== undefined || config.briefs.get(brief.id)?.mustFail === false);
