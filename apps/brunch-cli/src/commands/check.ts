import path from "node:path";
import { call, type InputOf } from "@brunchkit/capabilities/internal/terminal";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderForecast } from "../render/forecast.js";
import { mark, renderFindings } from "../render/messages.js";
import { proofLine, renderScore } from "../render/plan.js";
import { plural, safeLine, shellWord } from "../render/text.js";
import type { Session } from "../terminal/session.js";

export async function check(session: Session, file: string, { fix }: { readonly fix?: boolean }): Promise<Outcome> {
  const colors = session.outColors;
  const checked = await call("planFile.check", { file: path.resolve(file), fix });
  const { findings, repairs } = checked;
  const repaired = (repairs ?? []).map(({ message }) => `${mark("done", colors)} Repaired: ${safeLine(message)}`);
  if (!checked.ok) {
    const offer = `${plural(checked.repairable, "fault")} can be repaired: brunch check ${shellWord(file)} --fix`;
    return {
      ...refusal(session, EXIT.input, findings),
      json: { ok: false, findings, repairs },
      text: checked.repairable > 0 ? offer : repaired.join("\n"),
    };
  }
  const { plan, score, proof } = checked;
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

type SimulateFlags = Omit<InputOf<"planFile.simulate">, "file" | "dir">;

export async function simulate(session: Session, file: string, flags: SimulateFlags): Promise<Outcome> {
  const { forecast, findings } = await call("planFile.simulate", {
    ...flags,
    file: path.resolve(file),
    dir: process.cwd(),
  });
  return {
    exit: EXIT.done,
    json: forecast,
    text: renderForecast(forecast, session.outColors),
    diagnostics: renderFindings(findings, session.errColors),
  };
}
