import { questionOf } from "../answers/question.js";
import { clip, someOf } from "../report/wording.js";
import type { RunState } from "../run/run-state.js";
import type { UnitState } from "../run/unit-state.js";

const [MAX_REPLANS, MAX_HALTS] = [3, 10];
const OF_THE_WORK = ["retries-exhausted", "stalled", "not-reachable", "asked"];

/** The halts that the planner has yet to look at, and that a better plan might cure. */
export const haltsToReplan = ({ units, replans, proposed }: RunState): UnitState[] =>
  replans >= MAX_REPLANS || proposed
    ? []
    : [...units.values()]
        .filter(({ halt, round }) => OF_THE_WORK.includes(halt?.reason ?? "") && !round.replanned)
        .slice(0, MAX_HALTS);

/** What a run has shown of its plan, for the planner. */
export function evidenceOf({ units, answers }: RunState, halted: readonly UnitState[]): string {
  const landed = [...units.values()].filter(({ kind, status }) => kind === "slice" && status === "done");
  return [
    ...halted.flatMap(({ id, halt, round }) => [
      `${id} halted (${halt?.reason}): ${halt?.question === undefined ? halt?.summary : questionOf(halt)}`,
      ...round.failures.slice(-2).map(({ detail }) => clip(detail, 2000)),
      ...answers
        .filter(({ unit, text }) => unit === id && text)
        .map(({ text }) => `The user said: ${clip(text ?? "", 1000)}`),
    ]),
    "Landed, and so not to be changed:",
    ...landed.map(({ id, evidence }) => `- ${id}: ${someOf(evidence.audit?.files ?? [], 8)}`),
  ].join("\n");
}
