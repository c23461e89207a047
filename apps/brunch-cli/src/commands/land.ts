import { land, type LandOptions } from "@brunchkit/cook";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderLanding } from "../render/landing.js";
import { mark, renderNews } from "../render/news.js";
import type { Session } from "../terminal/session.js";

export async function landCommand(session: Session, options: Pick<LandOptions, "run" | "confine">): Promise<Outcome> {
  session.catchSignals();
  const json = await land({ ...options, signal: session.signal, onNews: session.say });
  if (!json.ok) return { ...refusal(session, EXIT.notDone, json.findings), json };
  const { outColors } = session;
  const skips = (json.skips ?? []).map((text) => renderNews({ kind: "warning", text }, outColors));
  const landed = `${mark(skips.length > 0 ? "warning" : "done", outColors)} ${renderLanding(json)}`;
  return { exit: EXIT.done, json, text: [landed, ...skips].join("\n") };
}
