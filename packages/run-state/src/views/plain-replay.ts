import { PLAIN_PLACES, plainPlaceFinder } from "@brunchkit/net-compiler/internal/petrinaut";
import type { Entry } from "@brunchkit/petri-net/internal";
import type { RunEvent, RunStarted } from "../events.js";
import { apply, initialState, type RunState } from "../run-state.js";
import { progressOfUnit } from "../unit-state.js";

/** A transition of the plain net. It moves one unit's token, and takes tokens from the pool or gives them back. */
export interface PlainTransition {
  readonly id: string;
  /** `usual` is the way of a slice that needs no second try. `segment` is done to the net, as by an answer or a resume. */
  readonly kind: "usual" | "detour" | "segment";
  /** Null for a unit that a new plan adds or removes, and for a change in the pool's size. */
  readonly from: string | null;
  readonly to: string | null;
  /** What the pool gains. */
  readonly pool: number;
}

interface PlainFiring {
  readonly transition: PlainTransition;
  readonly unit: string | null;
  readonly at: number;
  readonly what: string;
}

/** A journal as firings of the plain net. It only grows, as `take` is given each later line. */
export interface PlainReplay {
  readonly state: RunState;
  readonly initial: Readonly<Record<string, number>>;
  readonly transitions: ReadonlyMap<string, PlainTransition>;
  readonly firings: readonly PlainFiring[];
  readonly take: (entry: Entry<RunEvent>) => void;
}

const PLACES = new Map(PLAIN_PLACES.map((place) => [place.id, place]));
const USUAL = PLAIN_PLACES.filter(({ stage }) => stage !== "aside" && stage !== "rare").map(({ id }) => id);
const held = (place: string | null): number => (PLACES.get(place ?? "")?.role === "agent" ? 1 : 0);

const SEGMENTS: Partial<Record<RunEvent["type"], string>> = {
  answered: "An answer was taken",
  resumed: "The run was resumed",
  "plan-revised": "The plan was changed",
  "run-ended": "The run stopped",
};
const SIGNALS: Readonly<Record<string, string>> = {
  started: "Started",
  done: "Had nothing more to do",
  blocked: "Waits for a unit that halted",
  exhausted: "Ran out of attempts",
};

/** Each token is placed by the same state that compiles the next segment's net, so the marking holds across them. */
export function plainReplay(started: Entry<RunStarted>): PlainReplay {
  const state = initialState(started);
  const where = new Map([...state.units.keys()].map((id) => [id, "waiting"]));
  const inFlight = new Map<string, string>();
  const transitions = new Map<string, PlainTransition>();
  const firings: PlainFiring[] = [];
  let { jobs } = started.policy;
  let between = plainPlaceFinder(started.plan);

  function transitionOf(
    kind: PlainTransition["kind"],
    [from, to]: readonly [string | null, string | null],
    pool = held(from) - held(to),
  ): PlainTransition {
    const id = `${from ?? ""}${kind === "segment" ? "~" : ">"}${to ?? (from === null ? pool : "")}`;
    const transition = transitions.get(id) ?? { id, kind, from, to, pool };
    transitions.set(id, transition);
    return transition;
  }
  function placeOf(id: string): string | null {
    const unit = state.units.get(id);
    if (!unit) return null;
    if (unit.status !== "running") return unit.status === "pending" ? "waiting" : unit.status;
    return state.ended ? "waiting" : (inFlight.get(id) ?? between(unit, progressOfUnit(unit)));
  }
  function move(unit: string, kind: PlainTransition["kind"], at: number, what: string): void {
    const from = where.get(unit) ?? null;
    const to = placeOf(unit);
    if (from === to) return;
    if (to === null) where.delete(unit);
    else where.set(unit, to);
    firings.push({ transition: transitionOf(kind, [from, to]), unit, at, what });
  }
  function openSegment({ type, at }: Entry<RunEvent>, what: string): void {
    // Steps carry on only through an answer.
    if (type !== "answered") inFlight.clear();
    if (type === "plan-revised") between = plainPlaceFinder(state.started.plan);
    for (const id of new Set([...where.keys(), ...state.units.keys()])) move(id, "segment", at, what);
    const gain = state.started.policy.jobs - jobs;
    jobs += gain;
    if (gain !== 0) firings.push({ transition: transitionOf("segment", [null, null], gain), unit: null, at, what });
  }
  function take(entry: Entry<RunEvent>): void {
    apply(state, entry);
    const cause = SEGMENTS[entry.type];
    if (cause !== undefined) return openSegment(entry, cause);
    if (!("transition" in entry) || entry.unit === undefined) return;
    if (entry.type === "fired") return move(entry.unit, "detour", entry.at, SIGNALS[entry.signal ?? ""] ?? "Moved on");
    if (entry.type === "step-started") inFlight.set(entry.unit, entry.step);
    else inFlight.delete(entry.unit);
    const what = entry.type === "step-started" ? "An agent began" : `${entry.step} ended with “${entry.outcome}”`;
    move(entry.unit, "detour", entry.at, what);
  }

  // The usual ones are made first, so any other is a detour.
  USUAL.slice(1).forEach((to, index) => transitionOf("usual", [USUAL[index] as string, to]));
  return { state, initial: { waiting: where.size, pool: jobs }, transitions, firings, take };
}
