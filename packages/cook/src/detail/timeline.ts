import * as Effect from "effect/Effect";
import { findFollowed } from "../run/follow-run.js";
import { isHeld } from "../run/hold.js";
import type { RunQuery } from "../run/load-run.js";
import { toPromise } from "../to-promise.js";
import { shapeOf, type UnitShape } from "./shape.js";
import { elapsedOf, type History, type Span, spanOf, type Worker } from "./spans.js";

/** A stretch of a run. Times are on the run's own clock, which stands still while no process works on it. */
export interface Timeline {
  readonly runId: string;
  readonly units: readonly UnitShape[];
  readonly fromMs: number;
  readonly toMs: number;
  /** The steps that began in the stretch are those from `first` up to `before`, of `total`. */
  readonly steps: { readonly first: number; readonly before: number; readonly total: number };
  /** No two spans of a lane overlap. A step that began before the stretch and reaches into it is there too. */
  readonly lanes: readonly { readonly worker: Worker; readonly name: string; readonly spans: readonly Span[] }[];
  readonly breaks: History["breaks"];
}

/** Which stretch: the last `limit` steps before the step numbered `before`, or before now. */
export interface TimelineQuery extends RunQuery {
  readonly before?: number | undefined;
  readonly limit?: number | undefined;
}

const NAMES: Readonly<Record<Worker, string>> = { agent: "Agent", check: "Checks", landing: "Landing" };

/** A run's plan as a graph, and who did what when. Rejects with a `CookError` if there is no such run. */
export function readTimeline({ before: given = Infinity, limit = 400, ...query }: TimelineQuery): Promise<Timeline> {
  const reading = Effect.map(findFollowed(query), ({ state, history, folder, whereabouts }): Timeline => {
    const { stints, breaks } = history;
    const live = !state.ended && isHeld(folder);
    const nowMs = elapsedOf(history, live);
    const before = Math.min(given, stints.length);
    const first = Math.max(0, before - limit);
    const fromMs = first === 0 ? 0 : (stints[first]?.startMs ?? nowMs);
    const toMs = stints[before]?.startMs ?? nowMs;
    const shown = stints.slice(0, before).filter(({ endMs = nowMs }, index) => index >= first || endMs > fromMs);
    const lanes = (["agent", "check", "landing"] as const).flatMap((worker) => {
      const own = shown.filter((stint) => stint.worker === worker);
      return [...new Set(own.map(({ seat }) => seat))]
        .sort((a, b) => a - b)
        .map((seat) => ({
          worker,
          name: `${NAMES[worker]} ${seat + 1}`,
          spans: own.filter((stint) => stint.seat === seat).map((stint) => spanOf(stint, { live, nowMs })),
        }));
    });
    return {
      runId: state.started.runId,
      units: shapeOf(state.started.plan, whereabouts.program.env),
      fromMs,
      toMs,
      steps: { first, before, total: stints.length },
      lanes,
      breaks: breaks.filter(({ atMs }) => atMs >= fromMs && atMs <= toMs),
    };
  });
  return toPromise(reading);
}
