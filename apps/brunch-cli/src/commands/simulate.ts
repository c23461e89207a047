import path from "node:path";
import { pastJournals, readPlanFile } from "@brunchkit/cook/plan-file";
import { forecast, type ForecastOptions, learnModel } from "@brunchkit/net-compiler/forecast";
import { EXIT, type Outcome, refusal } from "../outcome.js";
import { renderFindings } from "../render/findings.js";
import { renderForecast } from "../render/forecast.js";
import type { Session } from "../terminal/session.js";

export type SimulateFlags = Pick<ForecastOptions, "jobs" | "maxRetries" | "runs" | "seed">;

export function simulate(
  session: Session,
  file: string,
  { jobs, maxRetries, runs, seed }: SimulateFlags,
): Promise<Outcome> {
  const read = readPlanFile(path.resolve(file));
  if (!read.ok) return Promise.resolve(refusal(session, EXIT.input, read.findings));
  const model = learnModel(pastJournals(process.cwd()));
  const expected = forecast(read.plan, { jobs, maxRetries, runs, seed, model });
  return Promise.resolve({
    exit: EXIT.done,
    json: expected,
    text: renderForecast(expected, session.outColors),
    diagnostics: renderFindings(read.findings, session.errColors),
  });
}
