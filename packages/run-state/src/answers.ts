import { followReturns, isStep, type StepName, STEPS } from "@brunchkit/net-compiler/internal";
import type { Plan } from "@brunchkit/plan-contract";
import { briefsOf } from "./briefs.js";
import type { Answer } from "./events.js";
import type { UnitState } from "./unit-state.js";

/** Why an answer cannot be taken, and what to give instead. */
export interface AnswerProblem {
  readonly message: string;
  readonly hint: string;
}

/** What keeps a halted unit from taking an answer of this kind, if anything does. */
export function answerProblem(kind: Answer["kind"], unit: UnitState, plan: Plan): AnswerProblem | undefined {
  if (kind === "accept" && (unit.kind !== "slice" || unit.failures.at(-1)?.kind !== "never-red"))
    return {
      message: `--accept is for a slice whose tests pass with no new code, and that is not why "${unit.id}" halted.`,
      hint: "Failing work cannot be accepted. Use --skip to go on without it.",
    };
  if (kind === "skip" && unit.kind === "run")
    return { message: "The final check cannot be skipped.", hint: "Answer it in words, or bring a fix with --from." };
  if (kind === "rewrite-tests" && briefsOf(plan).get(unit.id)?.targets.length === 0)
    return { message: `"${unit.id}" has no tests of its own.`, hint: "Answer it in words." };
  return undefined;
}

/** The step at which an answered unit begins its new round: that of whoever needs the answer. */
export function restartOf({ round }: Pick<UnitState, "round">, kind: Answer["kind"]): StepName {
  if (kind === "accept") return "red";
  if (kind === "rewrite-tests" || kind === "fix") return "write-tests";
  const { step = "prepare", outcome = "halt" } = round.outcomes.at(-1) ?? {};
  if (!isStep(step)) return "write-code";
  // A unit that ran out of tokens goes on to the writer that it was being sent back to.
  const { to } = followReturns(STEPS[step].routes[outcome] ?? "");
  return isStep(to) ? to : STEPS[step].restartAt;
}

/** Whether a unit's next step is to take up a commit of the user's. */
export const beginsWithFix = ({ round }: Pick<UnitState, "round">): boolean =>
  round.answer?.commit !== undefined && round.outcomes.length === 0;
