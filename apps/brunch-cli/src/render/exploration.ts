import type { Exploration } from "@brunchkit/petri-net/analysis";
import { mark } from "./messages.js";
import { type Colors, counted, labelled, safeLine, someOf } from "./text.js";

/** What was explored. */
export interface Subject {
  readonly kind: "plan" | "pnml";
  /** Nodes' names, by id. */
  readonly names: ReadonlyMap<string, string>;
}

const LISTED = 12;
const TRACE_SHOWN = 60;

const LIMITS = {
  states: "the state limit; --max-states raises it",
  memory: "the memory limit",
  tokens: "a token count too large to hold exactly",
} as const;

const INSTEAD = "`brunch check` proves a plan of any size without a search\n--max-retries 0 leaves the fewest states";

export function renderExploration(found: Exploration, { kind, names }: Subject, colors: Colors): string {
  const { states, edges, limit, trace, deadMarking = {}, deadTransitions, unbounded } = found;
  const name = (id: string): string => safeLine(names.has(id) ? `${names.get(id)} (${id})` : id);
  const bounds = Object.entries(found.bounds);
  const most = bounds.reduce((max, [, bound]) => Math.max(max, bound), 0);
  const fullest = bounds.filter(([, bound]) => bound === most).map(([id]) => name(id));
  const rows: [string, string][] = [["Explored", `${counted(states, "state")}, ${counted(edges, "edge")}`]];
  if (limit) rows.push(["Stopped at", unbounded ? "a limit, as any search of this net must" : LIMITS[limit]]);
  if (unbounded) rows.push(["Unbounded", `at least ${some(unbounded.map(name))}`]);
  else if (most > 0) {
    const where = most > 1 ? `, reached in ${some(fullest)}` : "";
    rows.push(["Bound", `${counted(most, "token")} in a place${limit ? " so far" : ""}${where}`]);
  }
  if (deadTransitions) rows.push(["Never fire", some(deadTransitions.map(name))]);
  if (trace) {
    rows.push(["Trace", steps(trace, name)]);
    rows.push(["Tokens left", some(Object.entries(deadMarking).map(([id, tokens]) => `${tokens} in ${name(id)}`))]);
  }
  if (limit && kind === "plan") rows.push(["Instead", INSTEAD]);
  return `${verdict(found, kind, colors)}\n${labelled(rows, colors)}`;
}

function verdict({ trace, complete }: Exploration, kind: Subject["kind"], colors: Colors): string {
  if (trace) return `${mark("halted", colors)} Deadlock after ${counted(trace.length, "firing")}.`;
  if (!complete) return `${mark("warning", colors)} Incomplete: no deadlock so far, but there are more states.`;
  const ends = kind === "plan" ? ": a run stops only with each unit done, halted or blocked, and the pool full" : "";
  return `${mark("done", colors)} No deadlock${ends}.`;
}

const some = (items: readonly string[]): string => someOf(items, LISTED) || "none";

function steps(trace: readonly string[], name: (id: string) => string): string {
  const shown = trace.slice(0, TRACE_SHOWN).map((id, index) => `${index + 1}. ${name(id)}`);
  if (trace.length > TRACE_SHOWN) shown.push(`and ${trace.length - TRACE_SHOWN} more; --json has them all`);
  return shown.join("\n") || "empty: nothing is enabled at the start";
}
