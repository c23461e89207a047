import { type PlanOptions, planSpec } from "@brunchkit/capabilities";
import { scorePlan } from "@brunchkit/plan-contract";
import { EXIT, type Outcome } from "../outcome.js";
import { mark, renderNews } from "../render/news.js";
import { renderOutline, renderScore } from "../render/plan.js";
import { nearby, safeLine, typed } from "../render/text.js";
import type { Session } from "../terminal/session.js";

const NO_MODEL_SCORE =
  "  That is expected with --no-model, whose slices declare no files. The plan is valid, and can be cooked.";

export type PlanFlags = Pick<
  PlanOptions,
  "out" | "force" | "profile" | "mode" | "model" | "agent" | "confine" | "budget"
>;

export async function plan(session: Session, spec: string, flags: PlanFlags): Promise<Outcome> {
  session.catchSignals();
  const colors = session.outColors;
  const written = await planSpec({ ...flags, spec, signal: session.signal, onNews: session.say });
  const score = scorePlan(written.plan);
  const [file, { usd }] = [nearby(written.file), written.cost];
  const lines = [
    ...renderOutline(written.plan, colors),
    "",
    ...written.notes.map((text) => renderNews({ kind: "warning", text }, colors)),
    renderScore(score, colors),
    ...(flags.model === false && score.verdict !== "accept" ? [NO_MODEL_SCORE] : []),
    `${mark("done", colors)} Wrote ${safeLine(file)} (${[written.plan.mode, written.plan.profile].filter(Boolean).join(", ")})${usd ? `, for $${usd.toFixed(2)}` : ""}.`,
    "",
    `Next: read it, and run: brunch cook${flags.out === undefined ? "" : ` --plan ${typed(safeLine(file))}`}`,
  ];
  return { exit: EXIT.done, json: { ok: true, ...written, score }, text: lines.join("\n") };
}
