import { resume, type ResumeOptions } from "@brunchkit/cook";
import type { Outcome } from "../outcome.js";
import { safeLine } from "../render/text.js";
import { canAsk, confirm } from "../terminal/confirm.js";
import type { Session } from "../terminal/session.js";
import { attended, type CookFlags, jobsOf, runOutcome } from "./cook.js";

export type ResumeFlags = CookFlags & Pick<ResumeOptions, "reloadSettings">;

export async function resumeCommand(session: Session, id: string | undefined, flags: ResumeFlags): Promise<Outcome> {
  const jobs = jobsOf(flags);
  const approveReplan = (edits: readonly string[]): boolean | Promise<boolean> => {
    if (!flags.yes && !canAsk()) return false;
    process.stderr.write(`The planner proposes:\n${edits.map((edit) => `  ${safeLine(edit)}\n`).join("")}`);
    return flags.yes ?? confirm("Change the plan so?", session.signal);
  };
  const run = await attended(session, flags, (hooks) => resume({ ...flags, ...hooks, run: id, jobs, approveReplan }));
  return runOutcome(session, run);
}
