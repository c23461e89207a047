import type { Graph } from "./graph.js";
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
