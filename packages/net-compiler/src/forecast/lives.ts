import type { Plan } from "@brunchkit/plan-contract";
import { type Budget, LIFE, RETURNS, type StepName } from "../life.js";
import { type UnitShape, unitShapes } from "../subnet/unit-shape.js";
import type { Unit } from "../units.js";
import { formality } from "./formality.js";
import type { Model, StepModel } from "./model.js";

/** One unit's steps in one imagined run, in order. */
export interface Life {
  readonly steps: readonly { readonly name: StepName; readonly outcome: string; readonly seconds: number }[];
  readonly seconds: number;
  /** The part of that for which it holds a pool token. */
  readonly agentSeconds: number;
  /** Null if it called an agent that reports no cost. */
  readonly usd: number | null;
  /** The chance that it would not have halted on the way. */
  readonly survives: number;
}

/**
 * Gives a way to draw a unit's life from a model. Every life ends in `done`: an outcome that would halt the unit is
 * never drawn, and its chance is taken off `survives`. Otherwise the worse the odds, the shorter the runs would look.
 */
export function lifeDrawer(plan: Plan, maxRetries: number, model: Model): (unit: Unit, random: () => number) => Life {
  const shapeOf = unitShapes(plan, maxRetries);
  const tested = new Set([...plan.slices, ...plan.epics].flatMap((each) => (each.verification[0] ? [each.id] : [])));
  return (unit, random) => {
    const shape = shapeOf(unit);
    const left = { ...shape.budgets };
    const past = new Set<StepName>();
    const steps: Life["steps"][number][] = [];
    let [seconds, agentSeconds, usd, survives, isPriced] = [0, 0, 0, 1, true];
    for (let step = stepAt(shape, shape.entry); step;) {
      const { name, routes } = step;
      const belief = model.steps[name];
      const foregone = formality(name, unit.id, past);
      const fixed = name === "prepare" ? (tested.has(unit.id) ? "needs-tests" : "ready") : foregone;
      const open = routes.filter(([outcome, to]) => (fixed ? outcome === fixed : canGo(shape, to, left)));
      const { route, share } = drawRoute(open, fixed ? { [fixed]: 1 } : belief.outcomes, random());
      // One draw for both, as a long turn of an agent is a dear one.
      const luck = random();
      const took = foregone ? 0 : quantile(belief.seconds, luck);
      if (!foregone) [usd, isPriced] = [usd + quantile(belief.usd ?? [], luck), isPriced && belief.usd !== null];
      seconds += took;
      if (LIFE[name].agent) agentSeconds += took;
      survives *= share;
      steps.push({ name, outcome: route[0], seconds: took });
      past.add(name);
      const back = returnAt(route[1]);
      if (back) left[back.budget] -= 1;
      step = stepAt(shape, back?.to ?? route[1]);
    }
    return { steps, seconds, agentSeconds, usd: isPriced ? usd : null, survives };
  };
}

/** The value below which a share of some sorted values lie. */
export const quantile = (sorted: readonly number[], share: number): number =>
  sorted[Math.floor(share * sorted.length)] ?? 0;

type Step = UnitShape["steps"][number];
type Route = Step["routes"][number];

const stepAt = (shape: UnitShape, place: string): Step | undefined => shape.steps.find(({ name }) => name === place);

const returnAt = (place: string): { budget: Budget; to: string } | undefined =>
  Object.hasOwn(RETURNS, place) ? RETURNS[place as keyof typeof RETURNS] : undefined;

/** A dispute is the one step from which every way on spends a budget. */
function canGo(shape: UnitShape, place: string, left: Readonly<Record<Budget, number>>): boolean {
  if (place === "arbitrate") return stepAt(shape, place)?.routes.some(([, to]) => canGo(shape, to, left)) ?? false;
  const back = returnAt(place);
  return back === undefined || left[back.budget] > 0;
}

/** One of the open routes, and their share of all outcomes. */
function drawRoute(
  open: readonly Route[],
  weights: StepModel["outcomes"],
  luck: number,
): { route: Route; share: number } {
  const weight = open.reduce((sum, [outcome]) => sum + (weights[outcome] ?? 0), 0);
  let rest = luck * weight;
  const route = open.find(([outcome]) => (rest -= weights[outcome] ?? 0) < 0) ?? (open[0] as Route);
  return { route, share: weight > 0 ? weight / Object.values(weights).reduce((sum, each) => sum + each, 0) : 0 };
}
