import { appendFile } from "node:fs/promises";
import { call, CapabilityError, type Grant, type InputOf } from "@brunchkit/capabilities/internal/terminal";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { annotations, inert } from "../render/annotations.js";
import { ASKS_FOR, renderGrants } from "../render/proposal.js";
import { lines, safe } from "../render/text.js";
import { canAsk, confirm } from "../terminal/ask.js";
import type { Session } from "../terminal/session.js";

type VerifyFlags = Pick<InputOf<"branch.verify">, "base" | "minKilled" | "allow" | "confine"> & { yes?: boolean };

export async function verify(session: Session, ref: string | undefined, flags: VerifyFlags): Promise<Outcome> {
  const { base, minKilled, allow, confine, yes = false } = flags;
  const { signal, say } = session;
  const inActions = process.env["GITHUB_ACTIONS"] === "true";
  const approve = (grants: readonly Grant[]): boolean | Promise<boolean> => {
    if (!yes && !canAsk()) return false;
    process.stderr.write(`${renderGrants(ASKS_FOR, grants, session.errColors)}\n\n`);
    return yes || confirm("Allow that?", signal);
  };
  session.catchSignals();
  try {
    const verdict = await call("branch.verify", { ref, base, minKilled, allow, confine, approve, signal, onNews: say });
    const text = safe(verdict.summary);
    const outcome = { exit: verdict.ok ? EXIT.done : EXIT.notDone, json: verdict, text };
    if (!inActions) return outcome;
    await addStepSummary(text, say);
    const marks = annotations(verdict.findings, verdict.mutants.survived);
    // The runner reads both streams, and stdout is for the JSON alone.
    return session.json ? { ...outcome, diagnostics: marks } : { ...outcome, text: lines(inert(text), marks) };
  } catch (error) {
    if (!inActions || !(error instanceof CapabilityError) || error.kind === "agent") throw error;
    const refused = refusal(session, EXIT[error.kind], error.findings);
    return { ...refused, diagnostics: lines(inert(refused.diagnostics ?? ""), annotations(error.findings, [])) };
  }
}

/** The verdict stands even where this cannot be written. */
async function addStepSummary(text: string, say: Session["say"]): Promise<void> {
  const file = process.env["GITHUB_STEP_SUMMARY"];
  if (file) await appendFile(file, `${text}\n`).catch(({ message }: Error) => say(`No step summary: ${message}`));
}
