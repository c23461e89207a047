import { landingOutlook, listRuns, readRun } from "@brunchkit/cook";
import { EXIT, type Outcome } from "../outcome.js";
import { renderRun } from "../render/ending.js";
import { renderNews } from "../render/news.js";
import { runLine } from "../render/run-line.js";
import type { Session } from "../terminal/session.js";
import { landedBefore } from "./landed-before.js";

export async function status({ outColors }: Session, id: string | undefined): Promise<Outcome> {
  const [run, runs] = [await readRun({ run: id }), id === undefined ? await listRuns() : undefined];
  const { halfDone } = await landingOutlook({});
  const parts = [
    runs && runs.length > 1 && [outColors.bold("Runs, latest first"), ...runs.map(runLine)].join("\n"),
    run.warnings.map((text) => renderNews({ kind: "warning", text }, outColors)).join("\n"),
    renderRun(run, { now: Date.now(), landed: await landedBefore(run) }, outColors),
    halfDone && renderNews({ kind: "warning", text: halfDone }, outColors),
  ];
  return { exit: EXIT.done, json: { ...run, runs, halfDone }, text: parts.filter(Boolean).join("\n\n") };
}
