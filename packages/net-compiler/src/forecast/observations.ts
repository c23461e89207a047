import { type Fields, fieldsOf } from "@brunchkit/documents/internal/fields";
import { isStep, type StepName, STEPS } from "../steps.js";

/** One step of a past run. */
export interface Observation {
  readonly step: StepName;
  readonly outcome: string;
  /** Absent unless it ran from start to end without a break. */
  readonly seconds: number | undefined;
  /** Absent if its start is not known, and null if its agent did not price all of its work. */
  readonly usd: number | null | undefined;
}

interface Flight {
  readonly step: StepName;
  since: number | undefined;
  usd: number | null | undefined;
}

/** The steps in a journal's lines that say something about later runs. A line may be anything. */
export function observationsIn(journal: readonly unknown[]): Observation[] {
  const first = fieldsOf(journal[0]);
  if (first["type"] !== "run-started" || first["format"] !== 1) return [];
  const observations: Observation[] = [];
  const flights = new Map<unknown, Flight>();
  const pasts = new Map<string, Set<StepName>>();
  let scripted = isScripted(first);
  let lastSeq = 0;

  for (const line of journal.map(fieldsOf)) {
    const { type, unit, step, seq, at } = line;
    // A lost line may have been the end of any step, a pause or a resume.
    if (typeof type !== "string" || (isAmount(seq) && seq !== lastSeq + 1)) flights.clear();
    if (isAmount(seq)) lastSeq = seq;
    const flight = flights.get(unit);
    if (type === "resumed" || type === "plan-revised") {
      scripted = isScripted(fieldsOf(line["terms"]));
      flights.clear();
    } else if (type === "paused" && flight) {
      flight.since = undefined;
    } else if (type === "spent" && flight && flight.usd !== null) {
      const { usd } = fieldsOf(line["usage"]);
      flight.usd = isAmount(usd) ? usd + (flight.usd ?? 0) : null;
    } else if (type === "step-started" && isStep(step) && flight?.step !== step) {
      // A new segment starts a step in flight a second time, which changes nothing.
      flights.set(unit, { step, since: isAmount(at) ? at : undefined, usd: undefined });
    } else if (type === "step-ended" && isStep(step) && typeof unit === "string") {
      const past = pasts.get(unit) ?? new Set<StepName>();
      const observation = observe(step, line, flight?.step === step ? flight : undefined);
      if (observation && !scripted && STEPS[step].outcomeIfIdle?.(unit, past) === undefined)
        observations.push(observation);
      pasts.set(unit, past.add(step));
      flights.delete(unit);
    }
  }
  return observations;
}

function observe(step: StepName, { outcome, result, at }: Fields, flight: Flight | undefined): Observation | undefined {
  if (typeof outcome !== "string" || (outcome !== "halt" && !Object.hasOwn(STEPS[step].routes, outcome))) return;
  const { idle, halt } = fieldsOf(result);
  if (idle === true || fieldsOf(halt)["reason"] === "budget") return;
  const ms = flight?.since !== undefined && isAmount(at) ? at - flight.since : undefined;
  const usd = flight && (flight.usd ?? null);
  return { step, outcome, seconds: isAmount(ms) ? ms / 1000 : undefined, usd };
}

const isScripted = (terms: Fields): boolean => fieldsOf(terms["agent"])["scripted"] === true;

const isAmount = (value: unknown): value is number => typeof value === "number" && value >= 0 && value < Infinity;
