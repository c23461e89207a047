import type { Graph } from "./graph.js";
import { type Doubt, type Relation, RELATION_POLICY } from "./relation-policy.js";
import type { Edge, Item } from "./spec.js";

/** An item and its neighbours, as they were at one time. */
export interface Snapshot {
  readonly item: Item;
  readonly edges: readonly Edge[];
  readonly neighbours: readonly Item[];
  /** How many more edges it has. */
  readonly leftOut: number;
}

const MAX_EDGES = 40;

/** An item with its first 40 edges and the items at their other ends. */
export function snapshotOf(graph: Graph, code: string): Snapshot | undefined {
  const item = graph.item(code);
  if (!item) return undefined;
  const all = graph.edgesOf(code);
  const edges = all.slice(0, MAX_EDGES);
  const others = new Set(edges.map(({ from, to }) => (from === code ? to : from)));
  return {
    item,
    edges,
    neighbours: [...others].flatMap((other) => graph.item(other) ?? []),
    leftOut: all.length - edges.length,
  };
}

/** An item that is in doubt because another has changed. */
export interface Impact {
  readonly code: string;
  readonly causedBy: string;
  readonly relation: Relation;
  readonly doubt: Doubt;
}

/** What an edit to an item puts in doubt. It goes one step: the next is taken only if that item is edited in turn. */
export function impactOf(graph: Graph, causedBy: string): Impact[] {
  const impacts = new Map<string, Impact>();
  for (const { from, to, relation } of graph.edgesOf(causedBy)) {
    const [end, code] = from === causedBy ? (["from", to] as const) : (["to", from] as const);
    const doubt = RELATION_POLICY[relation].whenEdited[end];
    // Of two edges to one item the graver counts, whichever a store lists first.
    const graver = !impacts.has(code) || (doubt === "may-be-superseded" && impacts.get(code)?.doubt !== doubt);
    if (doubt && graver) impacts.set(code, { code, causedBy, relation, doubt });
  }
  return [...impacts.values()];
}
