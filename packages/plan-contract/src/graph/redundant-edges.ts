import { chainLengths, reachable, topologicalOrder } from "./order.js";
import type { Edges } from "./wait-graph.js";

/** The edges, as [waiter, awaited], that a longer path already implies. Nodes on or behind a cycle have none. */
export function redundantEdges(waitsFor: Edges): (readonly [number, number])[] {
  const order = topologicalOrder(waitsFor);
  const depth = chainLengths(waitsFor, order, () => true);
  // Only an edge that skips a level can have a longer path beside it, and most plans have few.
  const suspects = order.flatMap((node) =>
    (waitsFor[node] ?? []).flatMap((target) =>
      (depth[node] ?? 0) - (depth[target] ?? 0) > 1 ? [[node, target] as const] : [],
    ),
  );
  if (suspects.length === 0) return [];

  // Each node becomes three. The first two wait for its targets' first, and the third for its targets' second, so the
  // third reaches a node only by two edges or more. That asks one question an edge, not one for each pair of edges.
  const rank = new Int32Array(waitsFor.length);
  for (const [place, node] of order.entries()) rank[node] = place;
  const place = (node: number, copy: number): number => 3 * (rank[node] ?? 0) + copy;
  const tripled = order.flatMap((node) =>
    [0, 0, 1].map((copy) => (waitsFor[node] ?? []).map((target) => place(target, copy))),
  );
  const questions = suspects.map(([node, target]) => [place(target, 0), place(node, 2)] as const);
  const implied = reachable(tripled, [...tripled.keys()], questions);
  return suspects.filter((_, index) => implied[index]);
}
