import type { ItemKind } from "./item-kinds.js";
import { RELATION_POLICY } from "./relation-policy.js";
import type { Edge, Item } from "./spec.js";

/** What is wrong with the edge at `index`. */
export interface EdgeProblem {
  readonly index: number;
  readonly code: "unknown-relation" | "dangling-edge" | "self-edge" | "relation-not-allowed" | "duplicate-edge";
  readonly message: string;
  readonly hint: string;
}

/** One problem for each edge that breaks the relation policy, names no item, or repeats an earlier edge. */
export function checkEdges(items: readonly Pick<Item, "code" | "kind">[], edges: readonly Edge[]): EdgeProblem[] {
  const kinds = new Map(items.map(({ code, kind }) => [code, kind]));
  const seen = new Set<string>();
  return edges.flatMap((edge, index) => {
    const key = JSON.stringify([edge.from, edge.relation, edge.to]);
    const problem = problemOf(edge, kinds, seen.has(key));
    seen.add(key);
    return problem ? [{ index, ...problem }] : [];
  });
}

function problemOf(
  { from, to, relation }: Edge,
  kinds: ReadonlyMap<string, ItemKind>,
  repeated: boolean,
): Omit<EdgeProblem, "index"> | undefined {
  if (!Object.hasOwn(RELATION_POLICY, relation)) {
    const hint = `Use one of ${Object.keys(RELATION_POLICY).join(", ")}.`;
    return { code: "unknown-relation", message: `${JSON.stringify(relation)} is not a relation.`, hint };
  }
  const fromKind = kinds.get(from);
  const toKind = kinds.get(to);
  if (!fromKind || !toKind) {
    const message = `A ${relation} edge names ${JSON.stringify(fromKind ? to : from)}, which is not in the spec.`;
    return { code: "dangling-edge", message, hint: "Correct the code, or drop the edge." };
  }
  const said = `${from} ${relation} ${to}`;
  if (from === to) return { code: "self-edge", message: `"${said}" joins an item to itself.`, hint: "Drop the edge." };
  const rule = RELATION_POLICY[relation];
  const amongCriteria = relation === "verifies" && fromKind === "criterion" && toKind === "criterion";
  if (!rule.from.includes(fromKind) || !rule.to.includes(toKind) || amongCriteria) {
    return {
      code: "relation-not-allowed",
      message: `"${said}" is not allowed: it goes from ${fromKind} to ${toKind}.`,
      hint: amongCriteria
        ? "Only an example verifies a criterion."
        : `${relation} goes from ${rule.from.join(" or ")} to ${rule.to.join(" or ")}.`,
    };
  }
  return repeated ? { code: "duplicate-edge", message: `"${said}" is there twice.`, hint: "Keep one." } : undefined;
}
