import path from "node:path";
import { fixPlanFile, repairsFor } from "@brunchkit/capabilities/plan-file";
import { readPlanFile } from "@brunchkit/cook/plan-file";
import { provePlan } from "@brunchkit/net-compiler";
import { scorePlan } from "@brunchkit/plan-contract";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { mark } from "../render/news.js";
import { renderScore } from "../render/plan.js";
import { proofLine } from "../render/proof.js";
import { plural, safeLine, typed } from "../render/text.js";
import type { Session } from "../terminal/session.js";

export function check(session: Session, file: string, { fix }: { readonly fix?: boolean }): Outcome {
  const colors = session.outColors;
  const repairs = fix ? fixPlanFile(path.resolve(file)) : undefined;
  const repaired = (repairs ?? []).map(({ message }) => `${mark("done", colors)} Repaired: ${safeLine(message)}`);
  const read = readPlanFile(path.resolve(file));
  const { findings } = read;
  if (!read.ok) {
    const mechanical = fix ? 0 : repairsFor(path.resolve(file)).length;
    const offer = `${plural(mechanical, "fault")} can be repaired: brunch check ${typed(file)} --fix`;
    return {
      ...refusal(session, EXIT.input, findings),
      json: { ok: false, findings, repairs },
      text: mechanical > 0 ? offer : repaired.join("\n"),
    };
  }
  const { plan } = read;
  const score = scorePlan(plan);
  const proof = provePlan(plan);
  const size = `${plural(plan.slices.length, "slice")} in ${plural(plan.epics.length, "epic")}, ${plan.mode}`;
  return {
    exit: proof.certified ? EXIT.done : EXIT.notDone,
    json: { ok: proof.certified, findings, score, proof, repairs },
    text: [
      ...repaired,
      `${mark("done", colors)} ${safeLine(file)} is a valid plan: ${size}.`,
      `${mark(proof.certified ? "done" : "warning", colors)} Proof: ${proofLine(proof)}.`,
      renderScore(score, colors),
    ].join("\n"),
    diagnostics: renderFindings(findings, session.errColors),
  };
}
