import { Heap } from "./heap.js";
import { type Arc, type Marking, type Net, NetError, type Transition } from "./net.js";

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

interface Slot {
  tokens: number;
  queues: Queue[] | undefined;
}

/** The transitions that wait for one place to hold `weight` tokens. */
interface Queue {
  readonly slot: Slot;
  readonly weight: number;
  readonly waiting: Heap<Candidate>;
}

interface Candidate {
  readonly transition: Transition;
  readonly order: number;
  wokenFrom: Queue | undefined;
}

const before = (a: Candidate, b: Candidate): boolean =>
  a.transition.priority === b.transition.priority ? a.order < b.order : a.transition.priority > b.transition.priority;

/**
 * Starts a net at its initial marking. Throws a `NetError` if it is malformed.
 *
 * A disabled transition waits on one input that it lacks. Tokens that arrive there wake only the best waiter, which
 * wakes the next if tokens remain. So a pool with thousands of takers costs a logarithm per firing, not a scan.
 */
export function createScheduler(net: Net): Scheduler {
  const slots = indexPlaces(net);
  const { byId, completions } = indexTransitions(net, slots);
  const awake = new Heap(before);
  const slotOf = (arc: Arc): Slot => slots.get(arc.place) as Slot;
  const lacking = (transition: Transition): Arc | undefined =>
    transition.inputs.find((arc) => slotOf(arc).tokens < arc.weight);

  function park(candidate: Candidate, arc: Arc): void {
    const slot = slotOf(arc);
    slot.queues ??= [];
    let queue = slot.queues.find(({ weight }) => weight === arc.weight);
    if (!queue) slot.queues.push((queue = { slot, weight: arc.weight, waiting: new Heap(before) }));
    queue.waiting.push(candidate);
  }

  function wake(queue: Queue): void {
    const candidate = queue.slot.tokens >= queue.weight ? queue.waiting.pop() : undefined;
    if (!candidate) return;
    candidate.wokenFrom = queue;
    awake.push(candidate);
  }

  function move(transition: Transition): Transition {
    const missing = lacking(transition);
    if (missing) throw new NetError(`"${transition.id}" is not enabled: "${missing.place}" has too few tokens.`);
    for (const arc of transition.inputs) slotOf(arc).tokens -= arc.weight;
    for (const arc of transition.outputs) {
      const slot = slotOf(arc);
      slot.tokens += arc.weight;
      slot.queues?.forEach(wake);
    }
    return transition;
  }

  net.transitions.forEach((transition, order) => {
    if (transition.complete) return;
    const candidate = { transition, order, wokenFrom: undefined };
    const missing = lacking(transition);
    if (missing) park(candidate, missing);
    else awake.push(candidate);
  });

  return {
    fireNext() {
      for (let candidate = awake.pop(); candidate; candidate = awake.pop()) {
        const { transition, wokenFrom } = candidate;
        const enabled = lacking(transition) === undefined;
        if (enabled) move(transition);
        candidate.wokenFrom = undefined;
        const missing = lacking(transition);
        if (missing) park(candidate, missing);
        else awake.push(candidate);
        if (wokenFrom) wake(wokenFrom);
        if (enabled) return transition;
      }
      return undefined;
    },
    fire: (id) => move(byId.get(id) ?? refuse(`There is no transition "${id}".`)),
    complete: (dispatchId, outcome) =>
      move(
        completions.get(dispatchId)?.find(({ complete }) => complete?.outcome === outcome) ??
          refuse(`The step started by "${dispatchId}" has no outcome "${outcome}".`),
      ),
    marking: () => new Map([...slots].filter(([, slot]) => slot.tokens > 0).map(([id, slot]) => [id, slot.tokens])),
  };
}

function indexPlaces(net: Net): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  for (const { id, initial } of net.places) {
    if (slots.has(id)) refuse(`Two places have the id "${id}".`);
    if (!Number.isSafeInteger(initial) || initial < 0) refuse(`"${id}" starts with ${initial} tokens.`);
    slots.set(id, { tokens: initial, queues: undefined });
  }
  return slots;
}

function indexTransitions(
  net: Net,
  slots: ReadonlyMap<string, Slot>,
): { byId: Map<string, Transition>; completions: Map<string, Transition[]> } {
  const byId = new Map<string, Transition>();
  const completions = new Map<string, Transition[]>();
  for (const transition of net.transitions) {
    const { id, complete } = transition;
    if (byId.has(id)) refuse(`Two transitions have the id "${id}".`);
    byId.set(id, transition);
    checkArcs(id, transition.inputs, slots);
    checkArcs(id, transition.outputs, slots);
    if (!complete) continue;
    const siblings = completions.get(complete.of);
    if (siblings) siblings.push(transition);
    else completions.set(complete.of, [transition]);
  }
  return { byId, completions };
}

function checkArcs(id: string, arcs: readonly Arc[], slots: ReadonlyMap<string, Slot>): void {
  for (const { place, weight } of arcs) {
    if (!slots.has(place)) refuse(`"${id}" has an arc to "${place}", which is not a place.`);
    if (!Number.isSafeInteger(weight) || weight < 1) refuse(`"${id}" has an arc of weight ${weight}.`);
  }
  if (arcs.length > 1 && new Set(arcs.map((arc) => arc.place)).size < arcs.length) {
    refuse(`"${id}" has two arcs on one side to the same place; use one arc with a weight.`);
  }
}

function refuse(message: string): never {
  throw new NetError(message);
}
