import type { CarriedOn } from "@brunchkit/capabilities";
import { EXIT, type Outcome } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { renderLanding } from "../render/landing.js";
import type { Session } from "../terminal/session.js";
import { runOutcome } from "./cook.js";

/** How a command ends that cooked, and then landed the run if that was wished. */
export function landedOutcome(session: Session, run: CarriedOn): Outcome {
  const { landing } = run;
  const outcome = runOutcome(session, run, landing?.ok ? renderLanding(landing) : undefined);
  if (!landing || landing.ok) return outcome;
  const refused = `The run completed, and was not landed:\n${renderFindings(landing.findings, session.errColors)}`;
  return { ...outcome, exit: EXIT.notDone, diagnostics: [outcome.diagnostics, refused].filter(Boolean).join("\n\n") };
}
