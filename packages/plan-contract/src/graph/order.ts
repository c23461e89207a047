import { grouped } from "@brunchkit/documents/internal/grouped";
import type { Edges } from "./wait-graph.js";

const BATCH = 32;

/** The nodes, each after all that it waits for. Those on a cycle, or behind one, are left out. */
export function topologicalOrder(waitsFor: Edges): number[] {
  const waiting = waitsFor.map((targets) => targets.length);
  const waiters = waitsFor.map((): number[] => []);
  for (const [node, targets] of waitsFor.entries()) for (const target of targets) waiters[target]?.push(node);

  const order: number[] = [];
  // Taking the newest ready node keeps a chain together, which keeps the sweeps of `reachable` short.
  const ready = [...waitsFor.keys()].filter((node) => waiting[node] === 0).reverse();
  for (let node = ready.pop(); node !== undefined; node = ready.pop()) {
    order.push(node);
    for (const waiter of waiters[node] ?? []) {
      waiting[waiter] = (waiting[waiter] ?? 0) - 1;
      if (waiting[waiter] === 0) ready.push(waiter);
    }
  }
  return order;
}

/** For each node in `order`, how many nodes that count are on the longest chain that ends with it. */
export function chainLengths(waitsFor: Edges, order: readonly number[], counts: (node: number) => boolean): Int32Array {
  const lengths = new Int32Array(waitsFor.length);
  for (const node of order) {
    const before = (waitsFor[node] ?? []).reduce((longest, target) => Math.max(longest, lengths[target] ?? 0), 0);
    lengths[node] = before + (counts(node) ? 1 : 0);
  }
  return lengths;
}

/**
 * For each pair of indexes in `order`, whether the later node waits, however indirectly, for the earlier.
 * One sweep carries 32 earlier nodes as the bits of an integer, and covers only the stretch that their pairs span:
 * linear when pairs are close, and a thirty-second of a search for each at worst.
 */
export function reachable(
  waitsFor: Edges,
  order: readonly number[],
  pairs: readonly (readonly [earlier: number, later: number])[],
): boolean[] {
  const answers = pairs.map(() => false);
  if (pairs.length === 0) return answers;

  const rankOf = new Int32Array(waitsFor.length);
  for (const [rank, node] of order.entries()) rankOf[node] = rank;
  const followers = order.map((): number[] => []);
  for (const [rank, node] of order.entries()) {
    for (const target of waitsFor[node] ?? []) followers[rankOf[target] ?? 0]?.push(rank);
  }

  const asked = grouped(pairs.map(([earlier, later], index) => [earlier, { later, index }]));
  const sources = [...asked].sort(([a], [b]) => a - b);
  const bits = new Int32Array(order.length);
  for (let from = 0; from < sources.length; from += BATCH) {
    const batch = sources.slice(from, from + BATCH);
    const start = batch[0]?.[0] ?? 0;
    let end = start;
    for (const [bit, [earlier, questions]] of batch.entries()) {
      bits[earlier] = 1 << bit;
      for (const { later } of questions) end = Math.max(end, later);
    }
    spread(bits, followers, start, end);
    for (const [bit, [, questions]] of batch.entries()) {
      for (const { later, index } of questions) answers[index] = ((bits[later] ?? 0) & (1 << bit)) !== 0;
    }
    bits.fill(0, start, end + 1);
  }
  return answers;
}

/** Hands each node's bits to its followers, which are listed in rising order, as far as `end`. */
function spread(bits: Int32Array, followers: Edges, start: number, end: number): void {
  for (let rank = start; rank < end; rank++) {
    const carried = bits[rank] ?? 0;
    if (carried === 0) continue;
    for (const follower of followers[rank] ?? []) {
      if (follower > end) break;
      bits[follower] = (bits[follower] ?? 0) | carried;
    }
  }
}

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
  for (const [position, node] of order.entries()) rank[node] = position;
  const position = (node: number, copy: number): number => 3 * (rank[node] ?? 0) + copy;
  const tripled = order.flatMap((node) =>
    [0, 0, 1].map((copy) => (waitsFor[node] ?? []).map((target) => position(target, copy))),
  );
  const questions = suspects.map(([node, target]) => [position(target, 0), position(node, 2)] as const);
  const implied = reachable(tripled, [...tripled.keys()], questions);
  return suspects.filter((_, index) => implied[index]);
}
