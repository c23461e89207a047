import path from "node:path";
import { readPlanFile } from "@brunchkit/cook/plan-file";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { mark } from "../render/news.js";
import { plural, safeLine } from "../render/text.js";
import type { Session } from "../terminal/session.js";

export function check(session: Session, file: string): Outcome {
  const read = readPlanFile(path.resolve(file));
  if (!read.ok) return refusal(session, EXIT.input, read.findings);
  const { plan, findings } = read;
  const size = `${plural(plan.slices.length, "slice")} in ${plural(plan.epics.length, "epic")}, ${plan.mode}`;
  return {
    exit: EXIT.done,
    json: { ok: true, findings },
    text: `${mark("done", session.outColors)} ${safeLine(file)} is a valid plan: ${size}.`,
    diagnostics: renderFindings(findings, session.errColors),
  };
}
