import type { Certificate, Net } from "@brunchkit/petri-net";
import type { Plan } from "@brunchkit/plan-contract";
import { DEFAULT_LIMITS } from "./budgets.js";
import type { UnitProgress } from "./progress.js";
import { drawBlueprint, labelsOf } from "./subnet/blueprint.js";
import { type Claim, resourcesOf } from "./subnet/resources.js";
import { addSubnet, type NetParts } from "./subnet/subnet.js";
import { type UnitShape, unitShapes } from "./subnet/unit-shape.js";
import { type Unit, unitsOf } from "./units.js";

/** The policy that is compiled into a net. */
export interface CompileOptions {
  /** Tokens in the agent pool. 4 by default. */
  readonly jobs?: number | undefined;
  /** Tokens in each of a unit's budgets. 3 by default. */
  readonly maxRetries?: number | undefined;
  /** How often a light review may send a unit back. 1 by default. */
  readonly reReviews?: number | undefined;
  /** For a run that has begun: how far each unit has come. The net starts from there. */
  readonly progress?: ReadonlyMap<string, UnitProgress> | undefined;
}

/** A compiled plan. */
export interface Compiled {
  readonly net: Net;
  /** Why every run of the net settles. `checkCertificate` in `@brunchkit/petri-net` tests it. */
  readonly certificate: Certificate;
  /** Each unit, after all that it waits for. */
  readonly units: readonly Unit[];
}

/** Compiles a checked plan to the net that runs it. The same plan and options always give the same net. */
export function compilePlan(plan: Plan, options: CompileOptions = {}): Compiled {
  const { jobs = 4, maxRetries = DEFAULT_LIMITS.maxRetries, reReviews = DEFAULT_LIMITS.reReviews } = options;
  if (!Number.isSafeInteger(jobs) || jobs < 1) throw new RangeError(`jobs must be a whole number from 1, not ${jobs}.`);
  for (const [name, size] of Object.entries({ maxRetries, reReviews })) {
    if (!Number.isSafeInteger(size) || size < 0)
      throw new RangeError(`${name} must be a whole number from 0, not ${size}.`);
  }
  const units = unitsOf(plan);
  const shapeOf = unitShapes(plan, { maxRetries, reReviews });
  const { tails, longest } = longestPaths(units, shapeOf);
  const resources = resourcesOf(plan.slices, jobs);
  const drawingOf = once((shape: UnitShape) => {
    const blueprint = drawBlueprint(shape);
    return { blueprint, labelsFor: once((claim: Claim) => labelsOf(blueprint, claim)) };
  });
  const parts: NetParts = {
    places: [...resources.places],
    labels: [...resources.labels],
    transitions: [],
    ends: new Map(),
  };
  for (const unit of units) {
    const shape = shapeOf(unit);
    const claim = resources.claimOf(unit.id);
    const { blueprint, labelsFor } = drawingOf(shape);
    addSubnet(parts, {
      unit,
      shape,
      blueprint,
      labels: labelsFor(claim),
      progress: options.progress?.get(unit.id),
      claim,
      tail: tails.get(unit.id) ?? 0,
      atOnce: longest + 1,
    });
  }
  const { places, transitions, labels } = parts;
  return {
    net: { format: 1, places, transitions },
    certificate: { format: 1, units: units.map(({ id }) => id), labels, holdings: resources.holdings },
    units,
  };
}

function once<Key, Value extends object>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

function longestPaths(
  units: readonly Unit[],
  shapeOf: (unit: Unit) => UnitShape,
): { tails: Map<string, number>; longest: number } {
  const tails = new Map<string, number>();
  let longest = 0;
  for (const unit of units.toReversed()) {
    const through = (tails.get(unit.id) ?? 0) + shapeOf(unit).length;
    longest = Math.max(longest, through);
    for (const id of unit.waitsFor) tails.set(id, Math.max(tails.get(id) ?? 0, through));
  }
  return { tails, longest };
}
