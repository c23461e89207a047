import {
  type Concern,
  type Evidence,
  openConcerns,
  type ReviewFinding,
  writerNotesOf,
} from "@brunchkit/run-state/internal";
import type { StepInput } from "../work/step.js";

const MAX_ASKED = 20;

/** What a unit's work could have settled: its own open concerns, and the concerns and notes of work that it is built on. */
export function concernsToAsk({ run, unit }: Pick<StepInput, "run" | "unit">): Concern[] {
  const files = new Set(unit.evidence.audit?.files);
  // Work that landed later is not in the reviewer's folder, where its fault would seem to be gone.
  const isInFolder = (id: string): boolean => {
    const other = run.units.get(id);
    return id === unit.id || (other?.status === "done" && other.since <= (unit.startedAt ?? 0));
  };
  const nearness = ({ unit: id, file = "", severity }: Concern): number =>
    (id === unit.id || files.has(file) ? 4 : 0) + (unit.waitsFor.includes(id) ? 2 : 0) + (severity === "nit" ? 0 : 1);
  const notes = writerNotesOf({ units: run.units, repairs: [] })
    .filter((note) => note.unit !== unit.id)
    .map(({ unit: id, text }): Concern => ({ unit: id, severity: "concern", title: text }));
  return [...openConcerns(run), ...notes]
    .filter((concern) => isInFolder(concern.unit))
    .toSorted((a, b) => nearness(b) - nearness(a))
    .slice(0, MAX_ASKED);
}

/** One more round of a unit's review. `settled` counts from 1 through the concerns that its reviewer was asked about. */
export interface ReviewRound {
  readonly findings: readonly ReviewFinding[];
  readonly settled: readonly number[];
}

/** A unit's findings after one more round. What an earlier round did not block on stays, until one finds it settled. */
export function afterRound(
  { id, evidence }: Pick<StepInput["unit"], "id" | "evidence">,
  round: ReviewRound,
): Required<Pick<Evidence, "review" | "settled">> {
  const settled = (evidence.triage?.concerns ?? [])
    .filter((_, index) => round.settled.includes(index + 1))
    .filter(({ title }) => !round.findings.some((finding) => finding.title === title))
    .map(({ unit, title }) => ({ unit, title }));
  const earlier = (evidence.review ?? []).filter(
    ({ severity, title }) =>
      severity !== "blocker" && !settled.some((each) => each.unit === id && each.title === title),
  );
  const keyOf = ({ severity, file, title }: ReviewFinding): string => `${severity} ${file} ${title}`;
  return {
    review: [...new Map([...earlier, ...round.findings].map((finding) => [keyOf(finding), finding])).values()],
    settled,
  };
}
