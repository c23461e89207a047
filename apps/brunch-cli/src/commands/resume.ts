import { carryOn } from "@brunchkit/capabilities";
import type { ResumeOptions } from "@brunchkit/cook";
import type { Outcome } from "../outcome.js";
import { safeLine } from "../render/text.js";
import { canAsk, confirm } from "../terminal/confirm.js";
import type { Session } from "../terminal/session.js";
import { attended, type CookFlags, jobsOf, runOutcome } from "./cook.js";
import { landedBefore } from "./landed-before.js";
import { landedOutcome } from "./landed-outcome.js";

export type ResumeFlags = CookFlags & Pick<ResumeOptions, "reloadSettings">;

export async function resumeCommand(session: Session, id: string | undefined, flags: ResumeFlags): Promise<Outcome> {
  const jobs = jobsOf(flags);
  const asking =
    (heading: string, question: string) =>
    (items: readonly string[]): boolean | Promise<boolean> => {
      if (!flags.yes && !canAsk()) return false;
      process.stderr.write(`${heading}\n${items.map((item) => `  ${safeLine(item)}\n`).join("")}`);
      return flags.yes ?? confirm(question, session.signal);
    };
  const approvals = {
    approveReplan: asking("The planner proposes:", "Change the plan so?"),
    approveReopen: asking("Your edit changes slices that have landed:", "Build them again, on what they landed?"),
  };
  const run = await attended(session, flags, (hooks) => carryOn({ ...flags, ...hooks, ...approvals, run: id, jobs }));
  return run.landing ? landedOutcome(session, run) : runOutcome(session, run, await landedBefore(run));
}
