import { PLAIN_PLACES, type PlainPlace } from "@brunchkit/net-compiler/internal/petrinaut";
import type { PlainReplay, PlainTransition } from "./plain-replay.js";
import type { RunSummary } from "./summary.js";

/** The net after one firing. Frame 0 is the start, at which nothing has fired. */
interface NetFrame {
  readonly number: number;
  readonly at: number;
  readonly transition: string | null;
  readonly unit: string | null;
  readonly what: string;
  /** Each place's tokens, in the order of the places. */
  readonly marking: readonly number[];
}

/** A run's plain net, and some of its frames. Its size does not depend on the plan's. */
export interface RunNet {
  readonly runId: string;
  readonly status: RunSummary["status"];
  /** A token is one of these, or the final check. */
  readonly units: { readonly slices: number; readonly epics: number };
  /** Rare places, and transitions off the usual way, are there once the run has used them. */
  readonly places: readonly PlainPlace[];
  readonly transitions: readonly PlainTransition[];
  /** How many there have been, which is the last frame's number. */
  readonly firings: number;
  readonly frames: readonly NetFrame[];
}

/** Which frames to give: `limit` of them, 100 by default, from the number `from` or else up to the last. */
export interface FrameRange {
  readonly from?: number | undefined;
  readonly limit?: number | undefined;
}

/** A run's net as a person can read it, through all its segments. `alive` says whether a process holds the run. */
export function netFramesOf(
  replay: PlainReplay,
  { from, limit = 100, alive }: FrameRange & { alive: boolean },
): RunNet {
  const { state, initial, firings, transitions: known } = replay;
  const transitions = [...known.values()];
  const used = new Set(transitions.map(({ to }) => to));
  const places = PLAIN_PLACES.filter(({ id, stage }) => stage !== "rare" || used.has(id));

  const first = from ?? Math.max(0, firings.length + 1 - limit);
  const tokens = new Map<string | null, number>(Object.entries(initial));
  const add = (place: string | null, count: number): unknown => tokens.set(place, (tokens.get(place) ?? 0) + count);
  const frames: NetFrame[] = [];
  for (let number = 0; number <= firings.length && frames.length < limit; number += 1) {
    const { transition, unit = null, at = state.started.at, what = "The run began" } = firings[number - 1] ?? {};
    if (transition) {
      add(transition.from, -1);
      add(transition.to, 1);
      add("pool", transition.pool);
    }
    if (number < first) continue;
    const marking = places.map(({ id }) => tokens.get(id) ?? 0);
    frames.push({ number, at, transition: transition?.id ?? null, unit, what, marking });
  }
  const { runId, plan } = state.started;
  return {
    runId,
    status: state.ended?.status ?? (alive ? "running" : "interrupted"),
    units: { slices: plan.slices.length, epics: plan.epics.length },
    places,
    transitions,
    firings: firings.length,
    frames,
  };
}
