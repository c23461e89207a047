import { type Budget, followReturns, forEachBudget } from "./budgets.js";
import type { StepName } from "./steps.js";
import type { UnitShape } from "./subnet/unit-shape.js";

/** How far a unit has come, in terms that hold for any net: its steps' outcomes, and not places or transitions. */
export type UnitProgress =
  | { readonly end: "done" | "halted" }
  | {
      readonly end?: undefined;
      /** The step at which it was given its budgets. Its first, by default. */
      readonly from?: StepName | undefined;
      /** What has happened since, in order. */
      readonly outcomes: readonly { readonly step: string; readonly outcome: string }[];
      /** Its next step is under way already, and so goes before all others. */
      readonly inFlight?: boolean | undefined;
    };

/** What a firing in a compiled net can mean for its unit. `exhausted` is a halt for want of budget. */
export type UnitSignal = "started" | "done" | "halted" | "exhausted" | "blocked";

/** Where a unit goes once it has stopped waiting, and what it has spent. */
export interface Position {
  readonly place: string;
  readonly spent: Readonly<Record<Budget, number>>;
  readonly begun: boolean;
  readonly inFlight: boolean;
}

/** Follows a unit's outcomes through its shape. A return that the last one calls for is left to the net to pay. */
export function positionOf(shape: UnitShape, progress: Exclude<UnitProgress, { end: string }> | undefined): Position {
  const { from, outcomes = [], inFlight = false } = progress ?? {};
  const spent = forEachBudget(() => 0);
  const stepOf = (step: string | undefined): UnitShape["steps"][number] | undefined =>
    shape.steps.find(({ name }) => name === step);
  let place = stepOf(from)?.name ?? shape.entry;
  for (const { step, outcome } of outcomes) {
    for (const budget of followReturns(place).spends)
      spent[budget] = Math.min(spent[budget] + 1, shape.budgets[budget]);
    // A step that this net lacks is passed over, and the unit is checked again from its audit.
    place = stepOf(step)?.routes.find(([name]) => name === outcome)?.[1] ?? stepOf("audit")?.name ?? shape.entry;
  }
  return { place, spent, begun: outcomes.length > 0, inFlight };
}
