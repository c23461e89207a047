import { Heap } from "./heap.js";
import { type IndexedNet, NONE, refuse, takeIndex } from "./indexed-net.js";
import type { Marking, Net, Transition } from "./net.js";

/** A net in motion: the one firing rule, and the order in which enabled transitions go. */
export interface Scheduler {
  /** Fires the best enabled transition that is not a `complete`, or returns undefined when there is none. */
  fireNext(): Transition | undefined;
  /** Fires the transition with this id. Throws a `NetError` unless it is enabled. */
  fire(id: string): Transition;
  /** Fires the `complete` transition for an outcome of the step that `dispatchId` started. */
  complete(dispatchId: string, outcome: string): Transition;
  marking(): Marking;
}

/** The transitions that wait for one place to hold `weight` tokens. */
interface Queue {
  readonly place: number;
  readonly weight: number;
  readonly waiting: Heap<number>;
}

/**
 * Starts a net at its initial marking. Throws a `NetError` if it is malformed.
 *
 * A disabled transition waits on one input that it lacks. Tokens that arrive there wake only the best waiter, which
 * wakes the next if tokens remain. So a pool with thousands of takers costs a logarithm per firing, not a scan.
 */
export function createScheduler(net: Net): Scheduler {
  const { places, transitions } = net;
  const indexed = takeIndex(net);
  const { bounds, arcPlace, arcWeight, transitionAt } = indexed;
  const tokens = new Float64Array(places.length);
  places.forEach(({ initial }, place) => (tokens[place] = initial));
  const before = (a: number, b: number): boolean => {
    const first = (transitions[a] as Transition).priority;
    const second = (transitions[b] as Transition).priority;
    return first === second ? a < b : first > second;
  };
  const awake = new Heap(before);
  // Most waiters are woken once or never, so they begin in a linked list per place, which allocates nothing and is
  // woken whole. Only one that is woken in vain, as a pool's takers are, moves to a queue.
  const firstListed = new Int32Array(places.length).fill(NONE);
  const nextListed = new Int32Array(transitions.length);
  const queuesAt = new Map<number, Queue[]>();
  const wokenFrom = new Map<number, Queue>();

  /** The first input arc that is short of tokens, or NONE. */
  function lacking(transition: number): number {
    const end = bounds[2 * transition + 1] as number;
    for (let arc = bounds[2 * transition] as number; arc < end; arc += 1) {
      if ((tokens[arcPlace[arc] as number] as number) < (arcWeight[arc] as number)) return arc;
    }
    return NONE;
  }

  function list(transition: number): void {
    const arc = lacking(transition);
    if (arc === NONE) return awake.push(transition);
    const place = arcPlace[arc] as number;
    nextListed[transition] = firstListed[place] as number;
    firstListed[place] = transition;
  }

  function enqueue(transition: number, arc: number): void {
    const place = arcPlace[arc] as number;
    const weight = arcWeight[arc] as number;
    let queues = queuesAt.get(place);
    if (!queues) queuesAt.set(place, (queues = []));
    let queue = queues.find((each) => each.weight === weight);
    if (!queue) queues.push((queue = { place, weight, waiting: new Heap(before) }));
    queue.waiting.push(transition);
  }

  function wake(queue: Queue): void {
    const transition = (tokens[queue.place] as number) >= queue.weight ? queue.waiting.pop() : undefined;
    if (transition === undefined) return;
    wokenFrom.set(transition, queue);
    awake.push(transition);
  }

  function move(transition: number): Transition {
    const outputs = bounds[2 * transition + 1] as number;
    const end = bounds[2 * transition + 2] as number;
    for (let arc = bounds[2 * transition] as number; arc < outputs; arc += 1) {
      (tokens[arcPlace[arc] as number] as number) -= arcWeight[arc] as number;
    }
    for (let arc = outputs; arc < end; arc += 1) {
      const place = arcPlace[arc] as number;
      (tokens[place] as number) += arcWeight[arc] as number;
      for (let each = firstListed[place] as number; each !== NONE; each = nextListed[each] as number) awake.push(each);
      firstListed[place] = NONE;
      queuesAt.get(place)?.forEach(wake);
    }
    return transitions[transition] as Transition;
  }

  function moveIfEnabled(transition: number): Transition {
    const arc = lacking(transition);
    if (arc === NONE) return move(transition);
    const place = places[arcPlace[arc] as number]?.id;
    return refuse(`"${transitions[transition]?.id}" is not enabled: "${place}" has too few tokens.`);
  }

  transitions.forEach(({ complete }, transition) => {
    if (!complete) list(transition);
  });
  const completionOf = completions(indexed);

  return {
    fireNext() {
      for (let transition = awake.pop(); transition !== undefined; transition = awake.pop()) {
        const queue = wokenFrom.get(transition);
        if (queue) wokenFrom.delete(transition);
        const missing = lacking(transition);
        if (missing === NONE) {
          move(transition);
          list(transition);
        } else enqueue(transition, missing);
        if (queue) wake(queue);
        if (missing === NONE) return transitions[transition];
      }
      return undefined;
    },
    fire: (id) => moveIfEnabled(transitionAt.get(id) ?? refuse(`There is no transition "${id}".`)),
    complete: (dispatchId, outcome) =>
      moveIfEnabled(
        completionOf(dispatchId, outcome) ?? refuse(`The step started by "${dispatchId}" has no outcome "${outcome}".`),
      ),
    marking() {
      const marking = new Map<string, number>();
      places.forEach(({ id }, place) => {
        if (tokens[place] !== 0) marking.set(id, tokens[place] as number);
      });
      return marking;
    },
  };
}

/** Finds the first `complete` transition for a dispatch and an outcome. */
function completions({
  net,
  transitionAt,
  completes,
}: IndexedNet): (dispatchId: string, outcome: string) => number | undefined {
  const first = new Int32Array(completes.length).fill(NONE);
  const next = new Int32Array(completes.length);
  for (let transition = completes.length - 1; transition >= 0; transition -= 1) {
    const dispatch = completes[transition] as number;
    if (dispatch === NONE) continue;
    next[transition] = first[dispatch] as number;
    first[dispatch] = transition;
  }
  return (dispatchId, outcome) => {
    for (let each = first[transitionAt.get(dispatchId) ?? NONE] ?? NONE; each !== NONE; each = next[each] as number) {
      if (net.transitions[each]?.complete?.outcome === outcome) return each;
    }
    return undefined;
  };
}
