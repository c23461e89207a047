import { type Diff, type Edge, gapsOf, type Spec } from "@brunchkit/intent-graph";
import { isLive, type ItemKind } from "@brunchkit/intent-graph/internal";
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

const MAX_FAULTS = 40;

/** What a set of requirements lacks before it can go to a person. */
export const requirementFaults = (spec: Spec): string[] =>
  gapsOf(spec).flatMap(({ rule, message }) => (rule === "no-requirement" ? message : []));

/** The same for a whole spec: each requirement has a criterion, and each that a program can check has examples both ways. */
export const criterionFaults = (spec: Spec): string[] =>
  [
    ...gapsOf(spec).flatMap(({ kind, message }) => (kind === "gap" ? message : [])),
    ...spec.items
      .filter(isLive)
      .filter(
        ({ kind, checkability, done }) => (kind === "criterion" || kind === "invariant") && !checkability && !done,
      )
      .map(({ code }) => `${code} does not say its checkability.`),
  ].slice(0, MAX_FAULTS);
