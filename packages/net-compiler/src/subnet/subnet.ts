import type { Arc, Place, Transition } from "@brunchkit/petri-net";
import type { PlaceLabel } from "@brunchkit/petri-net/internal";
import { type Position, positionOf, type UnitProgress } from "../progress.js";
import type { Unit } from "../units.js";
import { type Blueprint, type DrawnPlace, END_LABEL, ENDS, waitingLabel } from "./blueprint.js";
import type { Claim } from "./resources.js";
import type { UnitShape } from "./unit-shape.js";

/** What a unit's subnet is built from. */
export interface SubnetInput {
  readonly unit: Unit;
  readonly shape: UnitShape;
  readonly blueprint: Blueprint;
  /** One for each of the blueprint's places. */
  readonly labels: readonly PlaceLabel[];
  readonly progress: UnitProgress | undefined;
  readonly claim: Claim;
  /** The longest path of work that waits for this unit. */
  readonly tail: number;
  /** The priority of moves that compete for nothing. It beats all others, so all ready work is seen before any starts. */
  readonly atOnce: number;
}

/** What a subnet adds itself to. */
export interface NetParts {
  readonly places: Place[];
  /** The certificate's label for each place. */
  readonly labels: PlaceLabel[];
  readonly transitions: Transition[];
  /** By unit, the arcs to its ends, in the order of `ENDS`. */
  readonly ends: Map<string, readonly Side[]>;
}

/** One arc as a whole side of a transition. Most sides are, so each place has one that they share. */
type Side = readonly [Arc];

interface Subnet {
  readonly parts: NetParts;
  readonly input: SubnetInput;
  readonly position: Position;
  /** By position in the blueprint. */
  readonly sides: Side[];
}

const DONE = ENDS.indexOf("done");
const HALTED = ENDS.indexOf("halted");
const BLOCKED = ENDS.indexOf("blocked");

/**
 * Adds one unit's subnet. The unit has one control token, and each of its transitions moves it. It waits holding
 * nothing, takes all its write locks in one firing, and holds a pool token only while an agent works. A unit that has
 * begun waits like any other, and then goes to where it was. One that has ended is only its end places.
 */
export function addSubnet(parts: NetParts, input: SubnetInput): void {
  const { unit, shape, blueprint, labels, progress } = input;
  const place = (suffix: string, initial: number, label: PlaceLabel): Side => {
    const id = unit.id + suffix;
    parts.places.push({ id, initial, unit: unit.id });
    parts.labels.push(label);
    return [{ place: id, weight: 1 }];
  };
  const addEnds = (): Side[] => {
    const ends = ENDS.map((end) => place(`:${end}`, end === progress?.end ? 1 : 0, END_LABEL));
    parts.ends.set(unit.id, ends);
    return ends;
  };
  if (progress?.end) return void addEnds();

  const position = positionOf(shape, progress);
  const waits = [place(":waiting", 1, waitingLabel(unit.waitsFor.length))];
  const sides = [...addEnds()];
  for (const other of unit.waitsFor)
    waits.push(place(`:after:${other}`, 0, waitingLabel(unit.waitsFor.length - waits.length)));
  for (let at = ENDS.length; at < blueprint.places.length; at += 1) {
    const drawn = blueprint.places[at] as DrawnPlace;
    sides.push(place(drawn.suffix, initialOf(drawn, shape, position), labels[at] as PlaceLabel));
  }
  const subnet = { parts, input, position, sides };
  addWaiting(subnet, waits);
  addStart(subnet, waits.at(-1) as Side);
  addSteps(subnet);
  addReturns(subnet);
}

function initialOf(place: DrawnPlace, { budgets }: UnitShape, { spent }: Position): number {
  if (place.role === "left") return budgets[place.budget] - spent[place.budget];
  return place.role === "spent" ? spent[place.budget] : 0;
}

/** Dependencies are read one at a time, each in all three ways that it can end: 3d transitions rather than 3^d. */
function addWaiting({ parts, input, sides }: Subnet, waits: readonly Side[]): void {
  const { id: unit, waitsFor } = input.unit;
  const priority = input.atOnce;
  waitsFor.forEach((other, index) => {
    (parts.ends.get(other) as readonly Side[]).forEach((side, end) => {
      const id = `${unit}/sees:${other}:${ENDS[end]}`;
      const inputs = [(waits[index] as Side)[0], side[0]];
      const outputs = [((end === DONE ? waits[index + 1] : sides[BLOCKED]) as Side)[0], side[0]];
      parts.transitions.push(
        end === DONE
          ? { id, unit, priority, inputs, outputs }
          : { id, unit, priority, inputs, outputs, signal: "blocked" },
      );
    });
  });
}

function addStart({ parts, input, position, sides }: Subnet, waited: Side): void {
  const { unit, shape, blueprint, claim, tail, atOnce } = input;
  const isDone = position.place === "done";
  const locks = isDone ? [] : claim.locks;
  parts.transitions.push({
    id: `${unit.id}/start`,
    unit: unit.id,
    // A unit that has begun takes its locks back before any other can.
    priority: locks.length > 0 && !position.begun && !position.inFlight ? tail + shape.length : atOnce,
    inputs: waited.concat(locks),
    outputs: sides[blueprint.placeAt.get(position.place) as number] as Side,
    signal: isDone ? "done" : "started",
  });
}

function addSteps({ parts: { transitions }, input, position, sides }: Subnet): void {
  const { blueprint, claim, tail, atOnce } = input;
  const unit = input.unit.id;
  for (const step of blueprint.steps) {
    const { lane, agent } = step;
    const of = unit + step.suffix;
    const ready = sides[step.ready] as Side;
    const running = sides[step.running] as Side;
    transitions.push({
      id: of,
      unit,
      priority: position.inFlight ? atOnce : tail + step.remaining,
      inputs: agent ? [ready[0], claim.pool] : ready,
      outputs: running,
      lane,
      dispatch: step.dispatch,
    });
    for (const { suffix, outcome, to, signal } of step.outcomes) {
      const id = unit + suffix;
      const next = sides[to] as Side;
      const outputs = agent ? [next[0], claim.pool] : next;
      const complete = { of, outcome };
      transitions.push(
        signal
          ? { id, unit, priority: atOnce, inputs: running, outputs: withLocks(outputs, claim), lane, complete, signal }
          : { id, unit, priority: atOnce, inputs: running, outputs, lane, complete },
      );
    }
  }
}

/** A budget is a pair of places with a constant sum, so "none left" is an ordinary arc: all of them spent. */
function addReturns({ parts: { transitions }, input, sides }: Subnet): void {
  const { blueprint, claim, atOnce: priority } = input;
  const unit = input.unit.id;
  const arc = (at: number): Arc => (sides[at] as Side)[0];
  for (const { suffix, from, paid } of blueprint.returns) {
    const id = unit + suffix;
    if (paid) {
      transitions.push({
        id,
        unit,
        priority,
        inputs: [arc(from), arc(paid.left)],
        outputs: [arc(paid.to), arc(paid.spent)],
      });
    }
    const allSpent = paid && { place: arc(paid.spent).place, weight: paid.size };
    transitions.push({
      id: `${id}:exhausted`,
      unit,
      priority,
      inputs: allSpent ? [arc(from), allSpent] : [arc(from)],
      outputs: withLocks(allSpent ? [arc(HALTED), allSpent] : [arc(HALTED)], claim),
      signal: "exhausted",
    });
  }
}

const withLocks = (arcs: readonly Arc[], { locks }: Claim): readonly Arc[] =>
  locks.length > 0 ? arcs.concat(locks) : arcs;
