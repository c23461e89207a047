import type { Net } from "@brunchkit/petri-net";
import { type Definition, project, type ProjectionOptions } from "./projection.js";
import { OUTCOMES } from "./run-outcome.js";

/** How a run is shown in Petrinaut's live view. */
export interface ProjectRunOptions extends ProjectionOptions {
  /** For a later Petrinaut: firings carry `inputTokens` and `outputTokens` in place of `input` and `output`. */
  readonly tokens?: boolean | undefined;
}

type Counts = Readonly<Record<string, number>>;
type Tokens = Readonly<Record<string, readonly object[]>>;

/** The data of a `transition_firing` frame. `ts` is an ISO 8601 time. */
export type Firing = { readonly transitionId: string; readonly ts: string } & (
  { readonly input: Counts; readonly output: Counts } | { readonly inputTokens: Tokens; readonly outputTokens: Tokens }
);

/** One server-sent event. */
interface Frame {
  readonly event: "transition_firing" | "definition" | "terminal";
  readonly data: object;
}

/** The frames of a run of one net. */
export interface ProjectedRun {
  readonly definition: Definition;
  /** The data of the `initial_state` frame. */
  readonly initialState: Counts;
  /** What to send when a transition of the real net fires: nothing, if the view leaves it out. */
  readonly firing: (transitionId: string, atMs: number) => Firing | undefined;
  /** The last frames. The view has no place for an interruption, and shows it as a halt. */
  readonly ending: (state: "completed" | "halted" | "interrupted", reason: string | undefined, atMs: number) => Frame[];
}

/** Projects a compiled net for the live view. Whatever is folded or left out, no firing takes a token that is not there. */
export function projectRun(net: Net, options: ProjectRunOptions): ProjectedRun {
  const { definition, initialState, shownAs } = project(net, options);
  const shown = new Map(definition.transitions.map((transition) => [transition.id, transition]));

  function fired(transitionId: string, atMs: number): Firing {
    const { inputArcs = [], outputArcs = [] } = shown.get(transitionId) ?? {};
    const sides = <Value>(of: (weight: number) => Value): [Record<string, Value>, Record<string, Value>] => [
      Object.fromEntries(inputArcs.map(({ placeId, weight }) => [placeId, of(weight)])),
      Object.fromEntries(outputArcs.map(({ placeId, weight }) => [placeId, of(weight)])),
    ];
    if (options.tokens) {
      const [inputTokens, outputTokens] = sides((length) => Array.from({ length }, () => ({})));
      return { transitionId, inputTokens, outputTokens, ts: isoTime(atMs) };
    }
    const [input, output] = sides((weight) => weight);
    return { transitionId, input, output, ts: isoTime(atMs) };
  }

  return {
    definition,
    initialState,
    firing(transitionId, atMs) {
      const id = shownAs(transitionId);
      return id !== undefined && shown.has(id) ? fired(id, atMs) : undefined;
    },
    ending(state, reason, atMs) {
      const { transition } = OUTCOMES[state === "completed" ? "completed" : "halted"];
      const title = `${definition.title} (${state}${reason ? `: ${reason}` : ""})`;
      return [
        { event: "transition_firing", data: fired(transition, atMs) },
        ...(state === "completed" ? [] : [{ event: "definition", data: { ...definition, title } } as const]),
        { event: "terminal", data: reason === undefined ? { state } : { state, reason } },
      ];
    },
  };
}

// oxlint-disable-next-line no-restricted-globals -- This formats a time that it is given, and reads no clock.
const isoTime = (atMs: number): string => new Date(Math.max(0, Math.floor(atMs))).toISOString();
