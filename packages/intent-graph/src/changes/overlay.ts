import { type Graph, numberOf } from "../graph.js";
import type { ItemKind } from "../item-kinds.js";
import type { Edge, Item } from "../spec.js";
import type { Diff } from "./change.js";

/** A graph with changes laid over it. The one beneath is only read. */
export interface Overlay extends Graph {
  readonly put: (item: Item) => void;
  /** Takes its edges with it. */
  readonly remove: (code: string) => void;
  readonly link: (edge: Edge) => void;
  readonly unlink: (edge: Edge) => void;
  readonly edge: (ends: Edge) => Edge | undefined;
  readonly diff: () => Diff;
}

export const edgeKey = ({ from, relation, to }: Edge): string => `${from} ${relation} ${to}`;

export function overlay(base: Graph): Overlay {
  const items = new Map<string, Item | undefined>();
  const numbers = new Map<ItemKind, number>();
  const touching = new Map<string, Map<string, Edge>>();
  const linked = new Map<string, Edge>();
  const unlinked = new Map<string, Edge>();
  function edgesAt(code: string): Map<string, Edge> {
    const edges = touching.get(code) ?? new Map(base.edgesOf(code).map((edge) => [edgeKey(edge), edge]));
    touching.set(code, edges);
    return edges;
  }
  function unlink(edge: Edge): void {
    const key = edgeKey(edge);
    for (const end of [edge.from, edge.to]) edgesAt(end).delete(key);
    if (!linked.delete(key)) unlinked.set(key, edge);
  }
  const lastNumber = (kind: ItemKind): number => numbers.get(kind) ?? base.lastNumber(kind);
  return {
    item: (code) => (items.has(code) ? items.get(code) : base.item(code)),
    edgesOf: (code) => [...edgesAt(code).values()],
    edge: (ends) => edgesAt(ends.from).get(edgeKey(ends)),
    lastNumber,
    put(item) {
      items.set(item.code, item);
      numbers.set(item.kind, Math.max(lastNumber(item.kind), numberOf(item)));
    },
    remove(code) {
      items.set(code, undefined);
      for (const edge of edgesAt(code).values()) unlink(edge);
    },
    link(edge) {
      const key = edgeKey(edge);
      for (const end of [edge.from, edge.to]) edgesAt(end).set(key, edge);
      if (isSameContent(unlinked.get(key), edge)) unlinked.delete(key);
      else linked.set(key, edge);
    },
    unlink,
    diff: () => ({
      items: [...items].flatMap(([code, after]) => {
        const before = base.item(code);
        return isSameContent(before, after) ? [] : { code, ...(before && { before }), ...(after && { after }) };
      }),
      linked: [...linked.values()],
      unlinked: [...unlinked.values()],
    }),
  };
}

/** Whether two items or edges say the same, whatever the order of their keys. A flag that is false is as good as absent. */
const isSameContent = (a: Item | Edge | undefined, b: Item | Edge | undefined): boolean =>
  JSON.stringify(a, canonical) === JSON.stringify(b, canonical);

function canonical(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value === false ? undefined : value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
