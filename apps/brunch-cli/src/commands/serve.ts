import { serve, type Served, type ServeOptions } from "@brunchkit/capabilities";
import { EXIT, type Outcome } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { renderLanding } from "../render/landing.js";
import { renderNotBuilt } from "../render/plan.js";
import { renderProposal } from "../render/proposal.js";
import type { Session } from "../terminal/session.js";
import { watchRun } from "../terminal/watch-run.js";
import { type CookFlags, jobsOf, runOutcome } from "./cook.js";

export type ServeFlags = Omit<CookFlags, "plan"> & Pick<ServeOptions, "profile" | "mode" | "model" | "land">;

export async function serveCommand(session: Session, spec: string, flags: ServeFlags, dir?: string): Promise<Outcome> {
  const jobs = jobsOf(flags);
  session.catchSignals();
  const { signal, errColors } = session;
  const view = watchRun(session, flags);
  const run = await serve({
    ...flags,
    dir,
    spec,
    jobs,
    signal,
    petrinaut: view.petrinaut,
    onNews: view.say,
    onProgress: view.onProgress,
    onProposal: (proposal) => process.stderr.write(`\n${renderProposal(proposal, errColors)}\n`),
  }).finally(view.close);
  const { landing } = run;
  const outcome = withNotBuilt(
    runOutcome(session, run, landing?.ok ? renderLanding(landing) : undefined),
    run,
    session,
  );
  if (!landing || landing.ok) return outcome;
  const refused = `The run completed, and was not landed:\n${renderFindings(landing.findings, errColors)}`;
  return { ...outcome, exit: EXIT.notDone, diagnostics: [outcome.diagnostics, refused].filter(Boolean).join("\n\n") };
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
