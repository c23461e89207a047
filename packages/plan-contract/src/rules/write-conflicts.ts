import { binarySearch, quote } from "@brunchkit/documents/internal";
import { reachable, topologicalOrder } from "../graph/order.js";
import type { WaitGraph } from "../graph/wait-graph.js";
import type { Plan } from "../plan.js";
import { normalisePath } from "../repository-path.js";
import { planPathProblem } from "./paths.js";
import { foldName, type Rule, warning } from "./rule.js";

/** One entry of one slice's `writes`. */
interface Claim {
  readonly id: string;
  readonly slice: number;
  readonly position: number;
  readonly path: string;
  /** The slice's index in an order that every dependency respects. */
  readonly rank: number;
}

export const fileWriteConflict: Rule = function* ({ plan, graph }) {
  const { pairs, ordered } = overlaps(plan, graph);
  const reported = new Set<Claim>();
  for (const [index, [a, b]] of pairs.entries()) {
    const [first, second] = a.slice < b.slice ? [a, b] : [b, a];
    if (ordered[index] || reported.has(second)) continue;
    reported.add(second);
    const what =
      first.path === second.path
        ? `both write ${quote(first.path)}`
        : `write ${quote(first.path)} and ${quote(second.path)}, which overlap`;
    yield warning(
      "file-write-conflict",
      ["slices", second.slice, "writes", second.position],
      `Slices ${quote(first.id)} and ${quote(second.id)} ${what}, and no dependency orders them.`,
      "Make one depend on the other, or leave the shared path to one slice that follows both.",
    );
  }
};

/** Pairs of claims that overlap, enough of them to stand for all, and whether a dependency orders each pair. */
export function overlaps(plan: Plan, graph: WaitGraph): { pairs: (readonly [Claim, Claim])[]; ordered: boolean[] } {
  const order = topologicalOrder(graph.waitsFor);
  const pairs = [...neighbours(claimsByPath(plan, order))];
  const ordered = reachable(
    graph.waitsFor,
    order,
    pairs.map(([earlier, later]) => [earlier.rank, later.rank]),
  );
  return { pairs, ordered };
}

/** The claims on each path, in dependency order. A slice that a cycle holds up has no place in it and is left out. */
function claimsByPath({ slices }: Plan, order: readonly number[]): Map<string, Claim[]> {
  const claims = new Map<string, Claim[]>();
  for (const [rank, slice] of order.entries()) {
    const { id = "", writes = [] } = slices[slice] ?? {};
    for (const [position, written] of writes.entries()) {
      if (planPathProblem(written)) continue;
      const path = normalisePath(written);
      const key = foldName(path);
      const rivals = claims.get(key) ?? [];
      if (rivals.at(-1)?.slice !== slice) rivals.push({ id, slice, position, path, rank });
      claims.set(key, rivals);
    }
  }
  return claims;
}

/**
 * The pairs that must be ordered for every overlap to be, earlier one first. Order is transitive, so a claim need only
 * be compared with those next to it: on its own path, and on each folder above it.
 */
function* neighbours(claims: ReadonlyMap<string, readonly Claim[]>): Generator<readonly [Claim, Claim]> {
  for (const [path, rivals] of claims) {
    for (const [index, claim] of rivals.entries()) {
      const previous = rivals[index - 1];
      if (previous) yield [previous, claim];
    }
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      const above = claims.get(path.slice(0, end));
      if (!above) continue;
      for (const claim of rivals) {
        const next = binarySearch(above, ({ rank }) => rank < claim.rank);
        const before = above[next - 1];
        const after = above[next];
        if (after?.slice === claim.slice) continue;
        if (before) yield [before, claim];
        if (after) yield [claim, after];
      }
    }
  }
}
