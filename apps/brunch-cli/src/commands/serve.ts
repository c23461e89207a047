import { serve, type Served, type ServeOptions } from "@brunchkit/capabilities";
import type { Outcome } from "../outcome.js";
import { renderNotBuilt } from "../render/plan.js";
import { renderProposal } from "../render/proposal.js";
import type { Session } from "../terminal/session.js";
import { watchRun } from "../terminal/watch-run.js";
import { type CookFlags, jobsOf } from "./cook.js";
import { landedOutcome } from "./landed-outcome.js";
import { offeringSurvey } from "./offer-survey.js";
import { connect } from "./temporal.js";
import { trustIfYes } from "./trust.js";

export type ServeFlags = Omit<CookFlags, "plan"> & Pick<ServeOptions, "profile" | "mode" | "model" | "land">;

export async function serveCommand(session: Session, spec: string, flags: ServeFlags, dir?: string): Promise<Outcome> {
  const jobs = jobsOf(flags);
  session.catchSignals();
  const { signal, errColors } = session;
  await trustIfYes(session, dir, flags);
  const run = await offeringSurvey(session, { ...flags, dir }, (onProposal) => {
    const view = watchRun(session, flags);
    return serve({
      ...flags,
      dir,
      spec,
      jobs,
      signal,
      connect,
      petrinaut: view.petrinaut,
      onNews: view.say,
      onProgress: view.onProgress,
      onProposal(proposal) {
        onProposal(proposal);
        process.stderr.write(`\n${renderProposal(proposal, errColors)}\n`);
      },
    }).finally(view.close);
  });
  return withNotBuilt(landedOutcome(session, run), run, session);
}

/** The notes on the plan have long scrolled away, and "completed" alone would pass for the whole spec. */
function withNotBuilt(outcome: Outcome, { notBuilt }: Served, { json, outColors, errColors }: Session): Outcome {
  if (notBuilt.length === 0) return outcome;
  const stream = json ? "diagnostics" : "text";
  return {
    ...outcome,
    [stream]: `${outcome[stream] ?? ""}\n\n${renderNotBuilt(notBuilt, json ? errColors : outColors)}`,
  };
}
