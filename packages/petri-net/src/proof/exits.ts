import { type IndexedNet, NONE } from "../indexed-net.js";
import { CONTROL, END, type Labelling, LEFT } from "./labelling.js";
import type { Move } from "./move.js";

/** Gathers the ways out of each control place, to show that one is open whatever the rest of the net holds. */
export interface Exits {
  add(move: Move): void;
  /** The control places in which a token could be left for good. */
  traps(): number[];
}

const SOME_LEFT = 1;
const ALL_SPENT = 2;

/**
 * A place is safe if it has an exit with no condition, or one for every case of one question: how an earlier unit
 * ended, or whether a budget has a token left.
 */
export function gatherExits({ net }: IndexedNet, { role, owner, partner, endBit, endBits }: Labelling): Exits {
  const size = net.places.length;
  const safe = new Uint8Array(size);
  /** By place: a budget, as its `left` place, or a unit, numbered after the places. Exits that ask another add nothing. */
  const question = new Int32Array(size).fill(NONE);
  const answered = new Uint8Array(size);

  function answer(from: number, asked: number, bit: number, all: number): void {
    if (question[from] === NONE) question[from] = asked;
    if (question[from] === asked && ((answered[from] as number) |= bit) === all) safe[from] = 1;
  }

  return {
    add({ from, guard }) {
      if (guard === NONE) safe[from] = 1;
      else if (role[guard] === END) {
        const unit = owner[guard] as number;
        answer(from, size + unit, endBit[guard] as number, endBits[unit] as number);
      } else if (role[guard] === LEFT) answer(from, guard, SOME_LEFT, SOME_LEFT | ALL_SPENT);
      else answer(from, partner[guard] as number, ALL_SPENT, SOME_LEFT | ALL_SPENT);
    },
    traps() {
      const traps: number[] = [];
      for (let place = 0; place < size; place += 1) if (role[place] === CONTROL && !safe[place]) traps.push(place);
      return traps;
    },
  };
}
