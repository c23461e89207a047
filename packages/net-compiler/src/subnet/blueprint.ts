import type { Transition } from "@brunchkit/petri-net";
import type { PlaceLabel } from "@brunchkit/petri-net/internal";
import { type Budget, RETURNS } from "../budgets.js";
import type { UnitSignal } from "../progress.js";
import { needsAgent, type StepName, STEPS } from "../steps.js";
import type { Claim } from "./resources.js";
import type { UnitShape } from "./unit-shape.js";

/** The working part of a subnet with the unit left out. It is drawn once for a shape, and copied for each unit. */
export interface Blueprint {
  /** The ends come first, in the order of `ENDS`. */
  readonly places: readonly DrawnPlace[];
  /** By name, each place's position. */
  readonly placeAt: ReadonlyMap<string, number>;
  readonly steps: readonly DrawnStep[];
  readonly returns: readonly DrawnReturn[];
}

/** What follows the unit's id in a place's or a transition's. */
interface Named {
  readonly suffix: string;
}

export type DrawnPlace = Named &
  (
    | { readonly role: "end" }
    | { readonly role: "control"; readonly rank: number; readonly holdsPool: boolean }
    | { readonly role: "left" | "spent"; readonly budget: Budget }
  );

interface DrawnStep extends Named {
  readonly dispatch: { readonly step: StepName };
  readonly lane: NonNullable<Transition["lane"]>;
  readonly agent: boolean;
  readonly remaining: number;
  readonly ready: number;
  readonly running: number;
  readonly outcomes: readonly DrawnOutcome[];
}

interface DrawnOutcome extends Named {
  readonly outcome: string;
  readonly to: number;
  /** Set if the outcome ends the unit. */
  readonly signal: UnitSignal | undefined;
}

interface DrawnReturn extends Named {
  readonly from: number;
  /** Absent for a budget of none. */
  readonly paid:
    { readonly size: number; readonly left: number; readonly spent: number; readonly to: number } | undefined;
}

export const ENDS = ["done", "halted", "blocked"] as const;

/** Draws a shape. Ranks rise through its steps, and the returns rank above them all, as only a budget leads back. */
export function drawBlueprint(shape: UnitShape): Blueprint {
  const places: DrawnPlace[] = [];
  const placeAt = new Map<string, number>();
  const add = (place: DrawnPlace): number => {
    const name = place.suffix.slice(1);
    if (!placeAt.has(name)) placeAt.set(name, places.push(place) - 1);
    return placeAt.get(name) as number;
  };
  const control = (name: string): number => {
    const step = shape.steps.findIndex((each) => each.name === name);
    return add({
      suffix: `:${name}`,
      role: "control",
      rank: 2 * (step < 0 ? shape.steps.length : step),
      holdsPool: false,
    });
  };
  for (const end of ENDS) add({ suffix: `:${end}`, role: "end" });
  control(shape.entry);

  const steps = shape.steps.map(({ name, routes, remaining }, index): DrawnStep => {
    const { lane } = STEPS[name];
    const agent = needsAgent(name);
    return {
      suffix: `/${name}`,
      dispatch: { step: name },
      lane,
      agent,
      remaining,
      running: add({ suffix: `:${name}:running`, role: "control", rank: 2 * index + 1, holdsPool: agent }),
      ready: control(name),
      outcomes: [...routes, ["halt", "halted"] as const].map(([outcome, to]) => ({
        suffix: `/${name}:${outcome}`,
        outcome,
        to: control(to),
        signal: to === "done" || to === "halted" ? to : undefined,
      })),
    };
  });
  const returns = (steps.length > 0 ? Object.entries(RETURNS) : []).map(([name, { budget, to }]): DrawnReturn => {
    const size = shape.budgets[budget];
    const half = (role: "left" | "spent"): number => add({ suffix: `:${budget}-${role}`, role, budget });
    const paid = size > 0 ? { size, spent: half("spent"), left: half("left"), to: control(to) } : undefined;
    return { suffix: `/${name}`, from: control(name), paid };
  });
  return { places, placeAt, steps, returns };
}

export const END_LABEL: PlaceLabel = { role: "end" };

/** The label of a place where a unit waits with this many units still to read. It ranks below every step. */
export const waitingLabel = (unread: number): PlaceLabel => ({ role: "control", rank: -1 - unread });

/** The certificate's labels for a blueprint's places, in a unit with this claim. */
export function labelsOf({ places }: Blueprint, claim: Claim): PlaceLabel[] {
  return places.map((place): PlaceLabel => {
    if (place.role === "end") return END_LABEL;
    if (place.role !== "control") return { role: place.role, budget: place.budget };
    const holding = place.holdsPool ? claim.working : claim.started;
    return holding === undefined
      ? { role: "control", rank: place.rank }
      : { role: "control", rank: place.rank, holding };
  });
}
