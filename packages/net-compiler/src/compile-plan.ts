import type { Arc, Net } from "@brunchkit/petri-net";
import type { Plan } from "@brunchkit/plan-contract";
import type { UnitProgress } from "./progress.js";
import { addSubnet, type NetParts } from "./subnet.js";
import { type UnitShape, unitShapes } from "./unit-shape.js";
import { type Unit, unitsOf } from "./units.js";
import { writeLocks } from "./write-locks.js";

/** The policy that is compiled into a net. */
export interface CompileOptions {
  /** Tokens in the agent pool. 4 by default. */
  readonly jobs?: number | undefined;
  /** Tokens in each of a unit's budgets. 3 by default. */
  readonly maxRetries?: number | undefined;
  /** For a run that has begun: how far each unit has come. The net starts from there. */
  readonly progress?: ReadonlyMap<string, UnitProgress> | undefined;
}

/** A compiled plan. */
export interface Compiled {
  readonly net: Net;
  /** Each unit, after all that it waits for. */
  readonly units: readonly Unit[];
}

/** Compiles a checked plan to the net that runs it. The same plan and options always give the same net. */
export function compilePlan(plan: Plan, options: CompileOptions = {}): Compiled {
  const { jobs = 4, maxRetries = 3 } = options;
  if (!Number.isSafeInteger(jobs) || jobs < 1) throw new RangeError(`jobs must be a whole number from 1, not ${jobs}.`);
  if (!Number.isSafeInteger(maxRetries) || maxRetries < 0) {
    throw new RangeError(`maxRetries must be a whole number from 0, not ${maxRetries}.`);
  }
  const units = unitsOf(plan);
  const shapeOf = unitShapes(plan, maxRetries);
  const { tails, longest } = longestPaths(units, shapeOf);
  const locks = writeLocks(plan.slices);
  const pool: Arc = { place: "plan:pool", weight: 1 };
  const lockArc = (path: string): Arc => ({ place: `plan:lock:${path}`, weight: 1 });
  const parts: NetParts = {
    places: [
      { id: pool.place, initial: jobs },
      ...[...new Set([...locks.values()].flat())].map((path) => ({ id: lockArc(path).place, initial: 1 })),
    ],
    transitions: [],
  };
  for (const unit of units) {
    addSubnet(parts, {
      unit,
      shape: shapeOf(unit),
      progress: options.progress?.get(unit.id),
      pool,
      locks: (locks.get(unit.id) ?? []).map(lockArc),
      tail: tails.get(unit.id) ?? 0,
      atOnce: longest + 1,
    });
  }
  return { net: { format: 1, ...parts }, units };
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
