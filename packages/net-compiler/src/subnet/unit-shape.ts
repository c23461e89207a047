import type { Epic, Plan } from "@brunchkit/plan-contract";
import { type Budget, budgetsOf, forEachBudget, type Limits, RETURNS } from "../budgets.js";
import { isStep, STEP_NAMES, type StepName, STEPS } from "../steps.js";
import type { Unit } from "../units.js";

/** The steps and budgets of one unit. Units with the same steps share a shape. */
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

const NOTHING_TO_DO: UnitShape = { entry: "done", steps: [], budgets: forEachBudget(() => 0), length: 0 };

const RETURNED_TO = new Set<string>(Object.values(RETURNS).map(({ to }) => to));

/** Gives the shape of each unit of a plan. */
export function unitShapes(plan: Plan, limits: Limits): (unit: Unit) => UnitShape {
  const epics = new Map(plan.epics.map((epic) => [epic.id, epic]));
  const slice = shapeOf("slice", stepsOf("slice", []), limits);
  const shapes = new Map<string, UnitShape>();
  return ({ id, kind }) => {
    if (kind === "slice") return slice;
    const epic = epics.get(id);
    if (epic && !hasChecks(epic)) return NOTHING_TO_DO;
    const steps = stepsOf(kind, epic ? [epic] : plan.epics);
    const key = steps.join();
    const shape = shapes.get(key) ?? shapeOf(kind, steps, limits);
    shapes.set(key, shape);
    return shape;
  };
}

/** An epic with nothing to check has no steps, and is done as soon as its slices are. */
export const hasChecks = (epic: Epic): boolean =>
  epic.verification.length > 0 || STEP_NAMES.some((name) => STEPS[name].neededBy?.(epic));

const stepsOf = (kind: Unit["kind"], epics: readonly Epic[]): StepName[] =>
  STEP_NAMES.filter((name) => {
    const { units, neededBy } = STEPS[name];
    return units.includes(kind) && (!neededBy || kind === "slice" || epics.some(neededBy));
  });

function shapeOf(kind: Unit["kind"], present: readonly StepName[], limits: Limits): UnitShape {
  const skipAbsent = (to: string): string =>
    isStep(to) ? (STEP_NAMES.slice(STEP_NAMES.indexOf(to)).find((name) => present.includes(name)) ?? to) : to;
  // An epic or the final check looks at work that has landed, so its code writer is called only after a failure.
  const whenReady = kind === "slice" ? undefined : "audit";
  const steps = present.map((name, index): ShapedStep => ({
    name,
    routes: Object.entries(STEPS[name].routes).map(([outcome, to]) => [
      outcome,
      (outcome === "ready" && whenReady) || skipAbsent(to),
    ]),
    remaining: 1 + present.slice(index).filter((later) => RETURNED_TO.has(later)).length,
  }));
  return { entry: "prepare", steps, budgets: budgetsOf(limits, kind), length: steps[0]?.remaining ?? 0 };
}
