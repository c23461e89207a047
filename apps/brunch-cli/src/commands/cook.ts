import { cook, CookError, type CookOptions, type Proposal, type RunSummary } from "@brunchkit/cook";
import { connect } from "./temporal.js";
import { EXIT, type Outcome } from "../outcome.js";
import { renderRun } from "../render/ending.js";
import { renderNews } from "../render/news.js";
import { renderProposal } from "../render/proposal.js";
import { canAsk, confirm } from "../terminal/confirm.js";
import type { Session } from "../terminal/session.js";
import { type WatchFlags, watchRun } from "../terminal/watch-run.js";
import { offeringSurvey } from "./offer-survey.js";
import { stalePlanWarnings } from "./stale-plan.js";

export interface CookFlags
  extends
    WatchFlags,
    Pick<CookOptions, "temporal" | "remote" | "taskQueue">,
    Pick<CookOptions, "agent" | "jobs" | "maxRetries" | "budget" | "replan" | "review" | "confine" | "out" | "force"> {
  readonly plan?: string;
  readonly policy?: "serial" | "parallel";
  readonly yes?: boolean;
}

export const usageError = (code: string, message: string, hint: string): CookError =>
  new CookError("input", [{ code, severity: "error", message, hint }]);

export async function cookCommand(session: Session, dir: string | undefined, flags: CookFlags): Promise<Outcome> {
  const jobs = jobsOf(flags);
  const run = await offeringSurvey(session, { ...flags, dir }, (onProposal) =>
    attended(session, flags, (hooks) =>
      cook({ ...flags, ...hooks, dir, jobs, approve: (proposal) => (onProposal(proposal), hooks.approve(proposal)) }),
    ),
  );
  return runOutcome(session, run);
}

/** Does a run with the user at hand: asked for approval, shown progress, and able to stop it. */
export function attended<Run extends RunSummary>(
  session: Session,
  flags: WatchFlags & Pick<CookFlags, "yes">,
  run: (
    hooks: Pick<CookOptions, "approve" | "onProgress" | "signal" | "petrinaut" | "connect"> & {
      onNews: Session["say"];
    },
  ) => Promise<Run>,
): Promise<Run> {
  session.catchSignals();
  const { signal, errColors } = session;
  let shown: readonly string[] = [];
  const approve = async (proposal: Proposal): Promise<boolean> => {
    process.stderr.write(`${renderProposal(proposal, errColors)}\n`);
    shown = [...proposal.warnings, ...(await stalePlanWarnings(proposal))];
    for (const text of shown) process.stderr.write(`${renderNews({ kind: "warning", text }, errColors)}\n`);
    if (flags.yes) return true;
    if (canAsk()) return confirm("Cook it?", signal);
    throw usageError(
      "not-approved",
      "There is no terminal on which to ask for approval.",
      proposal.untrusted.length > 0
        ? "Pass --yes to approve all of the above. `brunch trust` allows only what brunch.yaml asks for."
        : "Pass --yes to approve the plan and the commands above.",
    );
  };

  const view = watchRun(session, flags);
  const onProgress: CookOptions["onProgress"] = (news, summary) =>
    view.onProgress(
      news.filter(({ text }) => !shown.includes(text)),
      summary,
    );
  return run({ approve, signal, connect, onProgress, onNews: view.say, petrinaut: view.petrinaut }).finally(view.close);
}

export function jobsOf({ policy, jobs }: CookFlags): number | undefined {
  if (policy !== "serial") return jobs;
  if ((jobs ?? 1) === 1) return 1;
  throw usageError("bad-usage", `--policy serial means --jobs 1, and --jobs is ${jobs}.`, "Give one or the other.");
}

/** How a command that cooked ends. `landed` says where the result went, if it has been merged. */
export function runOutcome({ json, errColors, outColors }: Session, run: RunSummary, landed?: string): Outcome {
  const done = run.status === "completed" && run.problem === undefined;
  const exit = run.status === "interrupted" ? EXIT.interrupted : done ? EXIT.done : EXIT.notDone;
  const text = `\n${renderRun(run, { now: Date.now(), landed }, json ? errColors : outColors)}`;
  return json ? { exit, json: run, diagnostics: text } : { exit, text };
}
