import type { Plan } from "@brunchkit/plan-contract";
import { LIFE, RETURNS, type StepName } from "../life.js";
import { positionOf, type UnitProgress } from "../progress.js";
import { unitShapes } from "../subnet/unit-shape.js";
import type { Unit } from "../units.js";

/** A place of the plain net, in which all units share one subnet, and budgets, locks and dependencies are hidden. */
export interface PlainPlace {
  readonly id: string;
  readonly label: string;
  /** At an `agent` place, each token holds one of the pool's. */
  readonly role: "pool" | "wait" | "agent" | "check" | "done" | "halted" | "set-aside";
  /** Places of one stage belong together, in their order. */
  readonly stage: "aside" | "tests" | "code" | "landing" | "rare";
}

const stage = (name: PlainPlace["stage"], places: readonly [string, PlainPlace["role"], string][]): PlainPlace[] =>
  places.map(([id, role, label]) => ({ id, label, role, stage: name }));

/** A step that needs no agent starts at once, so it has one place. One that does has `STEP:ready` before it. */
export const PLAIN_PLACES: readonly PlainPlace[] = [
  ...stage("aside", [
    ["blocked", "set-aside", "Blocked by a halt"],
    ["skipped", "set-aside", "Skipped"],
    ["halted", "halted", "Halted"],
    ["pool", "pool", "Free agents"],
  ]),
  ...stage("tests", [
    ["waiting", "wait", "Waiting"],
    ["prepare", "check", "Preparing"],
    ["write-tests:ready", "wait", "Needs a test writer"],
    ["write-tests", "agent", "Writing tests"],
    ["red", "check", "Seeing tests fail"],
  ]),
  ...stage("code", [
    ["write-code:ready", "wait", "Needs a code writer"],
    ["write-code", "agent", "Writing code"],
    ["audit", "check", "Auditing the change"],
    ["green", "check", "Running tests"],
    ["gates", "check", "Running gates"],
  ]),
  ...stage("landing", [
    ["triage", "check", "Weighing the risk"],
    ["review:ready", "wait", "Needs a reviewer"],
    ["review", "agent", "In review"],
    ["land", "check", "Landing"],
    ["done", "done", "Done"],
  ]),
  ...stage("rare", [
    ["ground:ready", "wait", "Needs a probe writer"],
    ["ground", "agent", "Writing a probe"],
    ["probe", "check", "Probing the app"],
    ["examples", "check", "Running examples"],
    ["arbitrate:ready", "wait", "Needs an arbiter"],
    ["arbitrate", "agent", "Settling a dispute"],
  ]),
];

/** Says at which plain place a unit of this plan is, between two steps. */
export function plainPlaceFinder(plan: Plan): (unit: Unit, progress: UnitProgress) => string {
  // Budgets are hidden, so their size does not matter.
  const shapeOf = unitShapes(plan, 0);
  return (unit, progress) => {
    if (progress.end) return progress.end;
    const { place } = positionOf(shapeOf(unit), progress);
    const step = Object.hasOwn(RETURNS, place) ? RETURNS[place as keyof typeof RETURNS].to : place;
    return Object.hasOwn(LIFE, step) && LIFE[step as StepName].agent ? `${step}:ready` : step;
  };
}
