import { readRun } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { renderRun } from "../render/ending.js";
import { renderNews } from "../render/news.js";
import type { Session } from "../terminal/session.js";

export async function status({ outColors }: Session, id: string | undefined): Promise<Outcome> {
  const run = await readRun({ run: id });
  const warnings = run.warnings.map((text) => `${renderNews({ kind: "warning", text }, outColors)}\n`).join("");
  return {
    exit: EXIT.done,
    json: run,
    text: `${warnings && `${warnings}\n`}${renderRun(run, { now: Date.now() }, outColors)}`,
  };
}
