import { followReturns, isStep, type StepName, STEPS } from "@brunchkit/net-compiler/internal";
import type { Plan } from "@brunchkit/plan-contract";
import { briefsOf } from "./briefs.js";
import { failedProbes, rewritableProbes } from "./epic-probes.js";
import type { Answer } from "./events.js";
import type { UnitState } from "./unit-state.js";

/** Why an answer cannot be taken, and what to give instead. */
export interface AnswerProblem {
  readonly message: string;
  readonly hint: string;
}

/** What keeps a halted unit from taking an answer of this kind, if anything does. */
export function answerProblem(kind: Answer["kind"], unit: UnitState, plan: Plan): AnswerProblem | undefined {
  const isNeverRed = unit.kind === "slice" && unit.failures.at(-1)?.kind === "never-red";
  if (kind === "accept" && !isNeverRed && !hasWeakTests(unit))
    return {
      message: `--accept is for tests that pass with no new code or kill no mutant, and that is not why "${unit.id}" halted.`,
      hint: "Failing work cannot be accepted. Use --skip to go on without it.",
    };
  if (kind === "fix" && unit.request?.onto)
    return {
      message: `"${unit.id}" is a merge, and --from would make an ordinary commit of it.`,
      hint: "Answer with --skip and resume. Then merge on the run's branch yourself: `brunch land` checks it again.",
    };
  if (kind === "skip" && unit.kind === "run")
    return { message: "The final check cannot be skipped.", hint: "Answer it in words, or bring a fix with --from." };
  if (kind === "rewrite-tests" && rewritableProbes(unit).length > 0) return undefined;
  if (kind === "rewrite-tests" && failedProbes(unit).length > 0 && briefsOf(plan).get(unit.id)?.targets.length === 0)
    return {
      message: `The probe that "${unit.id}" fails is written in the plan, and no agent replaces that.`,
      hint: "Edit it in the plan, and resume the run.",
    };
  if (kind === "rewrite-tests" && briefsOf(plan).get(unit.id)?.targets.length === 0)
    return { message: `"${unit.id}" has no tests of its own.`, hint: "Answer it in words." };
  return undefined;
}

/** A unit that went on to halt for something else has had its tests changed since. */
const hasWeakTests = ({ round }: Pick<UnitState, "round">): boolean =>
  round.outcomes.at(-1)?.step === "mutate" && round.failures.at(-1)?.kind === "weak-tests";

/** The step at which an answered unit begins its new round: that of whoever needs the answer. */
export function restartOf(unit: Pick<UnitState, "round" | "evidence" | "failures">, kind: Answer["kind"]): StepName {
  const { round } = unit;
  if (kind === "accept") return hasWeakTests(unit) ? "mutate" : "red";
  // The way to a new probe is through the checks, as the last code may not have been through them.
  if (kind === "rewrite-tests" && rewritableProbes(unit).length > 0) return "audit";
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
