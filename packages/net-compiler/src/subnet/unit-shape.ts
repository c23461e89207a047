import type { Epic, Plan } from "@brunchkit/plan-contract";
import { type Budget, LIFE, STEP_NAMES, type StepName } from "../life.js";
import type { Unit } from "../units.js";

/** The part of the life that one unit goes through. Units of one kind share a shape. */
export interface UnitShape {
  /** Where it goes once it has stopped waiting. */
  readonly entry: string;
  readonly steps: readonly ShapedStep[];
  readonly budgets: Readonly<Record<Budget, number>>;
  /** Its expected length, in the measure of `ShapedStep.remaining`. */
  readonly length: number;
}

interface ShapedStep {
  readonly name: StepName;
  readonly routes: readonly (readonly [outcome: string, to: string])[];
  /** The expected work from here to the unit's end: 1 for each writer yet to run, and 1 for the checks. */
  readonly remaining: number;
}

/** Gives the shape of each unit of a plan. */
export function unitShapes(plan: Plan, maxRetries: number): (unit: Unit) => UnitShape {
  const slice = sliceShape(maxRetries);
  const epics = new Map(plan.epics.map((epic) => [epic.id, epic]));
  const checks = new Map<string, UnitShape>();
  const checkOf = (checked: readonly Epic[]): UnitShape => {
    const absent = absentSteps(checked);
    const shape = checks.get(absent.join()) ?? checkShape(absent, maxRetries);
    checks.set(absent.join(), shape);
    return shape;
  };
  return ({ id, kind }) => {
    if (kind === "slice") return slice;
    const epic = epics.get(id);
    if (!epic) return checkOf(plan.epics);
    const hasChecks = epic.verification.length > 0 || isProbed(epic) || epic.examples.length > 0;
    return hasChecks ? checkOf([epic]) : NOTHING_TO_DO;
  };
}

const isProbed = (epic: Epic): boolean => epic.probe !== undefined || epic.reachability !== undefined;

const NOTHING_TO_DO: UnitShape = { entry: "done", steps: [], budgets: { tests: 0, code: 0, conflict: 0 }, length: 0 };

const sliceShape = (retries: number): UnitShape => ({
  entry: "prepare",
  steps: stepsWithout(["ground", "probe", "examples"], "write-code"),
  budgets: { tests: retries, code: retries, conflict: retries },
  length: 3,
});

/**
 * An epic or the run checks work that has landed, so its code writer is called only after a failure.
 * One more code token gives that writer as many attempts as a slice's has.
 */
function checkShape(absent: readonly StepName[], retries: number): UnitShape {
  return {
    entry: "prepare",
    steps: stepsWithout(absent, "audit"),
    budgets: { tests: retries, code: retries + 1, conflict: retries },
    length: 3,
  };
}

function absentSteps(epics: readonly Epic[]): StepName[] {
  const absent: StepName[] = [];
  if (!epics.some((epic) => epic.reachability !== undefined)) absent.push("ground");
  if (!epics.some(isProbed)) absent.push("probe");
  if (!epics.some((epic) => epic.examples.length > 0)) absent.push("examples");
  return absent;
}

function stepsWithout(absent: readonly StepName[], whenReady: StepName): ShapedStep[] {
  const present = STEP_NAMES.filter((name) => !absent.includes(name));
  const skipAbsent = (to: string): string => {
    const rank = STEP_NAMES.findIndex((name) => name === to);
    return rank < 0 ? to : (STEP_NAMES.slice(rank).find((name) => present.includes(name)) ?? to);
  };
  return present.map((name, index) => ({
    name,
    routes: Object.entries<string>(LIFE[name].routes).map(([outcome, to]) => [
      outcome,
      outcome === "ready" ? whenReady : skipAbsent(to),
    ]),
    remaining: 1 + present.slice(index).filter((later) => later.startsWith("write-")).length,
  }));
}
