import type { ResumeOptions } from "@brunchkit/cook";
import type { ResumePreview } from "@brunchkit/cook/internal";
import { digestOfValues } from "../plans/plan-bytes.js";

/** Stands for what a person was shown of a resume, with a part for each of the three things that it may ask. */
export const resumeApproval = ({ edits, reopened, wanted }: ResumePreview, withEdits: boolean): string =>
  [
    digestOfValues("edits", withEdits ? edits : []),
    digestOfValues("reopened", reopened),
    digestOfValues("commands", [wanted.commands, wanted.intents]),
  ].join(".");

/** Says yes to everything if `approve` is set, and otherwise only to what `approval` stands for. */
export function resumeAnswers(
  approve: boolean,
  approval = "",
): Pick<ResumeOptions, "approve" | "approveReplan" | "approveReopen"> {
  const allows = (what: string, asked: unknown): boolean =>
    approve || approval.split(".").includes(digestOfValues(what, asked));
  return {
    approveReplan: (edits) => allows("edits", edits),
    approveReopen: (slices) => allows("reopened", slices),
    approve: ({ commands, intents }) => allows("commands", [commands, intents]),
  };
}
