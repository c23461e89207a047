import { badInput, type PushOutlook } from "@brunchkit/capabilities/internal/terminal";
import { renderPush } from "../render/pull-request.js";
import { canAsk, confirm } from "./ask.js";
import type { Session } from "./session.js";

/** Shows what a push will do and, unless it is approved already, asks. */
export function askToPush(
  { errColors, signal }: Session,
  outlook: PushOutlook,
  { question, isApproved }: { question: string; isApproved: boolean | undefined },
): boolean | Promise<boolean> {
  process.stderr.write(`${renderPush(outlook, errColors)}\n\n`);
  if (isApproved) return true;
  if (canAsk()) return confirm(question, signal);
  const message = ["There is no terminal on which to ask whether to push.", ...outlook.cautions].join("\n");
  throw badInput("not-approved", message, "Pass --yes to approve the push.");
}

/** The answer for `--pr`, which is itself a yes to a push that publishes only the run. */
export const approvingPush =
  (session: Session, { yes }: { readonly yes?: boolean }) =>
  (outlook: PushOutlook): boolean | Promise<boolean> => {
    process.stderr.write(`${session.errColors.bold("Once it completes")}\n`);
    const isApproved = yes || outlook.cautions.length === 0;
    return askToPush(session, outlook, { question: "Push it then, all the same?", isApproved });
  };
