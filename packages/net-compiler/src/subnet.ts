import type { Arc, Place, Transition } from "@brunchkit/petri-net";
import { LIFE, RETURNS, type UnitSignal } from "./life.js";
import { type Position, positionOf, type UnitProgress } from "./progress.js";
import type { UnitShape } from "./unit-shape.js";
import type { Unit } from "./units.js";

/** What a unit's subnet is built from. */
export interface SubnetInput {
  readonly unit: Unit;
  readonly shape: UnitShape;
  readonly progress: UnitProgress | undefined;
  readonly pool: Arc;
  readonly locks: readonly Arc[];
  /** The longest path of work that waits for this unit. */
  readonly tail: number;
  /** The priority of moves that compete for nothing. It beats all others, so all ready work is seen before any starts. */
  readonly atOnce: number;
}

/** The lists that a subnet adds itself to. */
export interface NetParts {
  readonly places: Place[];
  readonly transitions: Transition[];
}

/**
 * Adds one unit's subnet. The unit has one control token, and each of its transitions moves it. It waits holding
 * nothing, takes all its write locks in one firing, and holds a pool token only while an agent works. A unit that has
 * begun waits like any other, and then goes to where it was. One that has ended is only its end places.
 */
export function addSubnet(parts: NetParts, input: SubnetInput): void {
  const subnet = openSubnet(parts, input);
  if (input.progress?.end) return;
  const placed = { ...input, position: positionOf(input.shape, input.progress) };
  addWaiting(subnet, placed);
  addSteps(subnet, placed);
  if (input.shape.steps.length > 0) addReturns(subnet, placed);
}

type Placed = SubnetInput & { readonly position: Position };

type Move = Omit<Transition, "id" | "unit" | "priority" | "signal"> & { priority?: number; signal?: UnitSignal };

interface Subnet {
  /** An arc to the unit's place of this name, which is created on first use. */
  readonly place: (name: string, initial?: number) => Arc;
  /** Adds a transition and returns its id. */
  readonly move: (name: string, move: Move) => string;
}

function openSubnet({ places, transitions }: NetParts, { unit, atOnce, progress }: SubnetInput): Subnet {
  const arcs = new Map<string, Arc>();
  const place = (name: string, initial = 0): Arc => {
    let arc = arcs.get(name);
    if (!arc) {
      arcs.set(name, (arc = { place: `${unit.id}:${name}`, weight: 1 }));
      places.push({ id: arc.place, initial, unit: unit.id });
    }
    return arc;
  };
  place(progress?.end ?? "waiting", 1);
  for (const end of ["done", "halted", "blocked"]) place(end);
  return {
    place,
    move(name, move) {
      const id = `${unit.id}/${name}`;
      transitions.push({ id, unit: unit.id, priority: atOnce, ...move });
      return id;
    },
  };
}

/** Dependencies are read one at a time, each in all three ways that it can end: 3d transitions rather than 3^d. */
function addWaiting({ place, move }: Subnet, { unit, shape, locks, tail, position }: Placed): void {
  let here = place("waiting");
  for (const other of unit.waitsFor) {
    const next = place(`after:${other}`);
    const ended = (end: string): Arc => ({ place: `${other}:${end}`, weight: 1 });
    move(`sees:${other}:done`, { inputs: [here, ended("done")], outputs: [next, ended("done")] });
    for (const end of ["halted", "blocked"]) {
      move(`sees:${other}:${end}`, {
        inputs: [here, ended(end)],
        outputs: [place("blocked"), ended(end)],
        signal: "blocked",
      });
    }
    here = next;
  }
  move("start", {
    inputs: [here, ...locks],
    outputs: [place(position.place)],
    signal: position.place === "done" ? "done" : "started",
    // A unit that has begun takes its locks back before any other can.
    ...(locks.length > 0 && !position.begun && !position.inFlight ? { priority: tail + shape.length } : {}),
  });
}

function addSteps({ place, move }: Subnet, { shape, pool, locks, tail, position, atOnce }: Placed): void {
  for (const { name, routes, remaining } of shape.steps) {
    const { lane, agent } = LIFE[name];
    const running = [place(`${name}:running`)];
    const held = agent ? [pool] : [];
    const of = move(name, {
      inputs: [place(name), ...held],
      outputs: running,
      priority: position.inFlight ? atOnce : tail + remaining,
      lane,
      dispatch: { step: name },
    });
    for (const [outcome, to] of [...routes, ["halt", "halted"] as const]) {
      const ends = to === "done" || to === "halted";
      move(`${name}:${outcome}`, {
        inputs: running,
        outputs: [place(to), ...held, ...(ends ? locks : [])],
        lane,
        complete: { of, outcome },
        ...(ends ? { signal: to } : {}),
      });
    }
  }
}

/** A budget is a pair of places with a constant sum, so "none left" is an ordinary arc: all of them spent. */
function addReturns({ place, move }: Subnet, { shape, locks, position }: Placed): void {
  for (const [name, { budget, to }] of Object.entries(RETURNS)) {
    const [size, spent] = [shape.budgets[budget], position.spent[budget]];
    const allSpent = size > 0 ? [{ place: place(`${budget}-spent`, spent).place, weight: size }] : [];
    if (size > 0) {
      move(name, {
        inputs: [place(name), place(`${budget}-left`, size - spent)],
        outputs: [place(to), place(`${budget}-spent`)],
      });
    }
    move(`${name}:exhausted`, {
      inputs: [place(name), ...allSpent],
      outputs: [place("halted"), ...allSpent, ...locks],
      signal: "exhausted",
    });
  }
}
