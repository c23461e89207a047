import type { Diff, Edge, ItemKind, Spec } from "@brunchkit/intent-graph";
import type { Review } from "../chats/turn.js";

type ReviewSet = Pick<Review, "items" | "edges" | "removed" | "unlinked" | "related">;

/** The items of some kinds as a diff leaves them, and all else that it does, so that nothing is accepted unseen. */
export function reviewSet(after: Spec, diff: Diff, kinds: readonly ItemKind[]): ReviewSet {
  const touched = new Set(diff.items.map(({ code }) => code));
  const items = after.items.filter(({ code, kind }) => kinds.includes(kind) || touched.has(code));
  const shown = new Set(items.map(({ code }) => code));
  const linked = new Set<Edge>(diff.linked);
  const edges = after.edges.filter(
    (edge) => linked.has(edge) || (shown.has(edge.to) && (shown.has(edge.from) || edge.relation === "rules_out")),
  );
  const ends = new Set([...edges, ...diff.unlinked].flatMap(({ from, to }) => [from, to]));
  return {
    items,
    edges,
    removed: diff.items.flatMap(({ before, after: now }) => (before && !now ? before : [])),
    unlinked: diff.unlinked,
    related: after.items.filter(({ code }) => ends.has(code) && !shown.has(code)),
  };
}
