import type { Plan } from "@brunchkit/plan-contract";
import { DEFAULT_LIMITS, followReturns } from "../budgets.js";
import { positionOf, type UnitProgress } from "../progress.js";
import { needsAgent, STEP_NAMES, type StepRow, STEPS } from "../steps.js";
import { unitShapes } from "../subnet/unit-shape.js";
import type { Unit } from "../units.js";

/** A place of the plain net, in which all units share one subnet, and budgets, locks and dependencies are hidden. */
export interface PlainPlace {
  readonly id: string;
  readonly label: string;
  /** At an `agent` place, each token holds one of the pool's. */
  readonly role: "pool" | "wait" | "agent" | "check" | "done" | "halted" | "set-aside";
  /** Places of one stage belong together, in their order. */
  readonly stage: "aside" | StepRow["stage"];
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A step that needs no agent starts at once, so it has one place. One that does has `STEP:ready` before it. */
const placesOfStage = (stage: PlainPlace["stage"]): PlainPlace[] =>
  STEP_NAMES.filter((id) => STEPS[id].stage === stage).flatMap((id): PlainPlace[] => {
    const { agent } = STEPS[id];
    const label = capitalised(STEPS[id].label);
    if (agent === undefined) return [{ id, label, role: "check", stage }];
    return [
      { id: `${id}:ready`, label: `Needs ${agent}`, role: "wait", stage },
      { id, label, role: "agent", stage },
    ];
  });

/** Every place of the plain net. */
export const PLAIN_PLACES: readonly PlainPlace[] = [
  { id: "blocked", label: "Blocked by a halt", role: "set-aside", stage: "aside" },
  { id: "skipped", label: "Skipped", role: "set-aside", stage: "aside" },
  { id: "halted", label: "Halted", role: "halted", stage: "aside" },
  { id: "pool", label: "Free agents", role: "pool", stage: "aside" },
  { id: "waiting", label: "Waiting", role: "wait", stage: "tests" },
  ...placesOfStage("tests"),
  ...placesOfStage("code"),
  ...placesOfStage("landing"),
  { id: "done", label: "Done", role: "done", stage: "landing" },
  ...placesOfStage("rare"),
];

/** Says at which plain place a unit of this plan is, between two steps. */
export function plainPlaceFinder(plan: Plan): (unit: Unit, progress: UnitProgress) => string {
  // Budgets are hidden, so their size does not matter.
  const shapeOf = unitShapes(plan, DEFAULT_LIMITS);
  return (unit, progress) => {
    if (progress.end) return progress.end;
    const { place } = positionOf(shapeOf(unit), progress);
    const step = followReturns(place).to;
    return needsAgent(step) ? `${step}:ready` : step;
  };
}
