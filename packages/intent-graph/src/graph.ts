import { CODE_PREFIXES, type ItemKind } from "./item-kinds.js";
import type { Edge, Item, Spec } from "./spec.js";

/** A spec that is looked into and not read whole, so that a change costs the same in a large one. */
export interface Graph {
  readonly item: (code: string) => Item | undefined;
  /** Those that start or end at an item. */
  readonly edgesOf: (code: string) => readonly Edge[];
  /** The highest number that a code of this kind has ever had. No code is given twice. */
  readonly lastNumber: (kind: ItemKind) => number;
}

/** The number in an item's code. */
export const numberOf = ({ code, kind }: Pick<Item, "code" | "kind">): number =>
  Number(code.slice(CODE_PREFIXES[kind].length));

/** The graph of a spec that is in memory. It knows nothing of codes that were removed before. */
export function graphOf({ items, edges }: Pick<Spec, "items" | "edges">): Graph {
  const byCode = new Map(items.map((item) => [item.code, item]));
  const touching = new Map(items.map(({ code }): [string, Edge[]] => [code, []]));
  for (const edge of edges) for (const end of [edge.from, edge.to]) touching.get(end)?.push(edge);
  const last = new Map<ItemKind, number>();
  for (const item of items) last.set(item.kind, Math.max(numberOf(item), last.get(item.kind) ?? 0));
  return {
    item: (code) => byCode.get(code),
    edgesOf: (code) => touching.get(code) ?? [],
    lastNumber: (kind) => last.get(kind) ?? 0,
  };
}

/** The items that verify an item. */
export const verifiersOf = (graph: Graph, code: string): Item[] =>
  graph
    .edgesOf(code)
    .flatMap(({ from, to, relation }) => (relation === "verifies" && to === code && graph.item(from)) || []);

/** The codes of what an item verifies. */
export const verifiedBy = (graph: Graph, code: string): string[] =>
  graph.edgesOf(code).flatMap(({ from, to, relation }) => (relation === "verifies" && from === code ? to : []));
