import type { Graph } from "./graph.js";
import { RELATION_POLICY } from "./relation-policy.js";

/**
 * Orders items so that each follows all that it rests on, however far up. Those that rest on each other come together,
 * after all that any of them rests on. This is Tarjan's algorithm, with its own stack: a chain can be longer than the
 * call stack is deep.
 */
export function upstreamFirst(graph: Graph, codes: readonly string[]): string[] {
  const restsOn = (code: string): string[] =>
    graph.edgesOf(code).flatMap((edge) => {
      const upstream = edge[RELATION_POLICY[edge.relation].upstream];
      return upstream === code ? [] : upstream;
    });
  const wanted = new Set(codes);
  const order: string[] = [];
  const waiting: string[] = [];
  /** Where each item that has been met is among the waiting; Infinity once it has its turn. */
  const indexes = new Map<string, number>();
  const path = [{ index: -1, lowest: -Infinity, rest: [...wanted].reverse() }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.rest.pop();
    if (next === undefined) {
      path.pop();
      const below = path.at(-1);
      if (top.lowest === top.index) {
        for (const code of waiting.splice(top.index)) {
          indexes.set(code, Infinity);
          if (wanted.has(code)) order.push(code);
        }
      } else if (below) below.lowest = Math.min(below.lowest, top.lowest);
    } else if (indexes.has(next)) top.lowest = Math.min(top.lowest, indexes.get(next) ?? Infinity);
    else {
      const index = waiting.push(next) - 1;
      indexes.set(next, index);
      path.push({ index, lowest: index, rest: restsOn(next).reverse() });
    }
  }
  return order;
}
