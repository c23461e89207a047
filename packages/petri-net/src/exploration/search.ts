import { addHashes, hashOf } from "./marking-hash.js";
import { type Amount, type Move, movesByPlace } from "./moves.js";
import { type Field, outgrows, Packing, writeField } from "./packing.js";
import { StateStore, type StoreLimits } from "./state-store.js";

/** What stopped a search: the number of states, their memory, or a count too large to hold exactly. */
export type Limit = "states" | "memory" | "tokens";

/** A breadth-first search, one state at a time. Indexed loops and reused buffers: `visit` allocates nothing. */
export class Search {
  readonly store: StateStore;
  /** The most tokens seen in each place. */
  readonly bounds: Float64Array;
  /** 1 for each move that some state enables, until a limit is reached. */
  readonly everEnabled: Uint8Array;
  edges = 0;
  /** Roughly the words and moves touched so far, which stands in for a clock. */
  work = 0;
  /** Once set, no state is added. Those already stored are still visited, since one of them may be dead. */
  limit: Limit | undefined = undefined;

  readonly #packing: Packing;
  readonly #filed: readonly (readonly Move[])[];
  readonly #hashes: Int32Array;
  readonly #moves: readonly Move[];
  /** The moves that the state being visited enables, and the hash of where each leads. */
  readonly #enabled: Int32Array;
  readonly #nextHashes: Int32Array;
  readonly #tokens: Float64Array;
  readonly #marked: Int32Array;
  #markedCount = 0;
  /** The state being visited. Each move changes it in place and puts it back. */
  #packed: Int32Array;

  constructor(initial: readonly number[], moves: readonly Move[], limits: StoreLimits) {
    const places = initial.length;
    this.bounds = new Float64Array(places);
    this.everEnabled = new Uint8Array(moves.length);
    this.#packing = new Packing(initial);
    this.#filed = movesByPlace(moves, places);
    this.#hashes = Int32Array.from(moves, ({ changes }) => hashOf(changes));
    this.#moves = moves;
    this.#enabled = new Int32Array(moves.length);
    this.#nextHashes = new Int32Array(moves.length);
    this.#tokens = new Float64Array(places);
    this.#marked = new Int32Array(places + 1);
    this.#packed = new Int32Array(this.#packing.words);
    this.store = new StateStore(this.#packing.words, limits);
    for (const field of this.#packing.fields) writeField(this.#packed, 0, field, initial[field.place] as number);
    this.store.add(this.#packed, hashOf(initial.map((tokens, place) => ({ place, tokens }))), 0, 0);
  }

  /** Stores a state's successors. Returns whether it enables any move. */
  visit(state: number): boolean {
    const tokens = this.#tokens;
    const marked = this.#marked;
    for (let index = 0; index < this.#markedCount; index++) tokens[marked[index] as number] = 0;
    const hash = this.store.load(state, this.#packed);
    const count = (this.#markedCount = this.#packing.unpack(this.#packed, tokens, marked));
    for (let index = 0; index < count; index++) {
      const place = marked[index] as number;
      if ((tokens[place] as number) > (this.bounds[place] as number)) this.bounds[place] = tokens[place] as number;
    }
    this.work += 1 + count + this.store.words;
    marked[count] = tokens.length;
    const enabled = this.#enabled;
    const hashes = this.#nextHashes;
    let live = 0;
    for (let index = 0; index <= count; index++) {
      const place = marked[index] as number;
      const moves = this.#filed[place] as Move[];
      this.work += moves.length;
      for (let each = 0; each < moves.length; each++) {
        const move = moves[each] as Move;
        if (!enables(tokens, move)) continue;
        if (this.limit !== undefined) return true;
        this.everEnabled[move.number] = 1;
        hashes[live] = addHashes(hash, this.#hashes[move.number] as number);
        enabled[live++] = move.number;
      }
    }
    this.store.prefetch(hashes, live);
    for (let index = 0; index < live && this.limit === undefined; index++) {
      this.limit = this.#follow(this.#moves[enabled[index] as number] as Move, state, hashes[index] as number);
    }
    return live > 0;
  }

  /** The marked places of the state last visited. */
  marking(): Amount[] {
    const places = this.#marked.subarray(0, this.#markedCount).toSorted();
    return Array.from(places, (place) => ({ place, tokens: this.#tokens[place] as number }));
  }

  #follow({ number, changes }: Move, state: number, hash: number): Limit | undefined {
    const tokens = this.#tokens;
    const { fields } = this.#packing;
    for (let index = 0; index < changes.length; index++) {
      const change = changes[index] as Amount;
      const after = (tokens[change.place] as number) + change.tokens;
      const field = fields[change.place] as Field;
      const limit = outgrows(after, field) ? this.#widen(field, after) : undefined;
      if (limit) return limit;
      writeField(this.#packed, 0, fields[change.place] as Field, after);
    }
    const limit = this.store.add(this.#packed, hash, state, number);
    for (let index = 0; index < changes.length; index++) {
      const { place } = changes[index] as Amount;
      writeField(this.#packed, 0, fields[place] as Field, tokens[place] as number);
    }
    if (!limit) this.edges++;
    this.work += this.store.words;
    return limit;
  }

  /** Leaves the place's count in `#packed` for the caller to write. */
  #widen(from: Field, tokens: number): Limit | undefined {
    if (tokens > Number.MAX_SAFE_INTEGER) return "tokens";
    // The packing is changed only once the store has room, as the stored states must stay readable either way.
    const bits = Math.max(3, from.bits * 2);
    if (!this.store.reserve(this.#packing.wordsWith(tokens, bits))) return "memory";
    this.store.relocate(from, this.#packing.allot(from.place, tokens, bits));
    const packed = new Int32Array(this.store.words);
    packed.set(this.#packed);
    writeField(packed, 0, from, 0);
    this.#packed = packed;
    this.work += this.store.size;
    return undefined;
  }
}

function enables(tokens: Float64Array, { needs }: Move): boolean {
  for (let index = 0; index < needs.length; index++) {
    const need = needs[index] as Amount;
    if ((tokens[need.place] as number) < need.tokens) return false;
  }
  return true;
}
