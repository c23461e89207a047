import { call, type InputOf } from "@brunchkit/capabilities/internal/terminal";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderOpened } from "../render/pull-request.js";
import { askToPush } from "../terminal/ask-to-push.js";
import type { Session } from "../terminal/session.js";

type PrFlags = Pick<InputOf<"run.prAttended">, "branch" | "base" | "remote"> & { readonly yes?: boolean };

export async function pr(session: Session, run: string | undefined, { yes, ...flags }: PrFlags): Promise<Outcome> {
  session.catchSignals();
  let shown: readonly string[] = [];
  const json = await call("run.prAttended", {
    ...flags,
    run,
    signal: session.signal,
    approve(outlook) {
      shown = [...outlook.warnings, ...outlook.cautions];
      return askToPush(session, outlook, { question: "Push it?", isApproved: yes });
    },
  });
  if (!json.ok) return { ...refusal(session, EXIT.notDone, json.findings), json };
  return { exit: EXIT.done, json, text: renderOpened(json, session.outColors, shown) };
}
