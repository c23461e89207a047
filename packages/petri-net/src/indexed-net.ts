import { type Arc, type Net, NetError, type Transition } from "./net.js";

/** A well-formed net with its ids resolved to positions in `net.places` and `net.transitions`. */
export interface IndexedNet {
  readonly net: Net;
  /** Transition t has the inputs from `bounds[2t]` up to `bounds[2t + 1]`, and then outputs up to `bounds[2t + 2]`. */
  readonly bounds: Int32Array;
  readonly arcPlace: Int32Array;
  readonly arcWeight: Float64Array;
  readonly transitionAt: ReadonlyMap<string, number>;
  /** For a `complete` transition, the one that it names. Otherwise, or if there is no such transition, NONE. */
  readonly completes: Int32Array;
}

/** No position. */
export const NONE = -1;

/** Resolves every id once, so that no later work hashes a string. Throws a `NetError` if the net is malformed. */
export function indexNet(net: Net): IndexedNet {
  const transitionAt = new Map<string, number>();
  let arcCount = 0;
  net.transitions.forEach(({ id, inputs, outputs }, at) => {
    if (transitionAt.set(id, at).size <= at) refuse(`Two transitions have the id "${id}".`);
    arcCount += inputs.length + outputs.length;
  });
  const completes = new Int32Array(net.transitions.length).fill(NONE);
  net.transitions.forEach(({ complete }, at) => {
    if (complete) completes[at] = transitionAt.get(complete.of) ?? NONE;
  });
  return { net, transitionAt, completes, ...indexArcs(net, arcCount) };
}

const handedOver = new WeakMap<Net, IndexedNet>();

/** Leaves an index for the net's next scheduler. A net is proved and then run, and indexing is most of the cost of each. */
export function handOver(indexed: IndexedNet): void {
  handedOver.set(indexed.net, indexed);
}

/** The index that was handed over for this net, or else a new one. */
export function takeIndex(net: Net): IndexedNet {
  const indexed = handedOver.get(net) ?? indexNet(net);
  handedOver.delete(net);
  return indexed;
}

function indexPlaces(net: Net): Map<string, number> {
  const placeAt = new Map<string, number>();
  net.places.forEach(({ id, initial }, at) => {
    if (placeAt.set(id, at).size <= at) refuse(`Two places have the id "${id}".`);
    if (!Number.isSafeInteger(initial) || initial < 0) refuse(`"${id}" starts with ${initial} tokens.`);
  });
  return placeAt;
}

function indexArcs(net: Net, arcCount: number): Pick<IndexedNet, "bounds" | "arcPlace" | "arcWeight"> {
  const placeAt = indexPlaces(net);
  const bounds = new Int32Array(2 * net.transitions.length + 1);
  const arcPlace = new Int32Array(arcCount);
  const arcWeight = new Float64Array(arcCount);
  const lastSide = new Int32Array(net.places.length).fill(NONE);
  let next = 0;

  function addSide(id: string, arcs: readonly Arc[], side: number): void {
    for (let index = 0; index < arcs.length; index += 1) {
      const { place, weight } = arcs[index] as Arc;
      const at = placeAt.get(place) ?? refuse(`"${id}" has an arc to "${place}", which is not a place.`);
      if (!Number.isSafeInteger(weight) || weight < 1) refuse(`"${id}" has an arc of weight ${weight}.`);
      if (lastSide[at] === side)
        refuse(`"${id}" has two arcs on one side to the same place; use one arc with a weight.`);
      lastSide[at] = side;
      arcPlace[next] = at;
      arcWeight[next] = weight;
      next += 1;
    }
    bounds[side + 1] = next;
  }

  for (let at = 0; at < net.transitions.length; at += 1) {
    const { id, inputs, outputs } = net.transitions[at] as Transition;
    addSide(id, inputs, 2 * at);
    addSide(id, outputs, 2 * at + 1);
  }
  return { bounds, arcPlace, arcWeight };
}

export function refuse(message: string): never {
  throw new NetError(message);
}
