import type { Graph } from "./graph.js";
import { type Doubt, type Relation, RELATION_POLICY } from "./relation-policy.js";

/** An item that is in doubt because another has changed. */
export interface Impact {
  readonly code: string;
  readonly causedBy: string;
  readonly relation: Relation;
  readonly doubt: Doubt;
}

/** What an edit to an item puts in doubt. It goes one step: the next is taken only if that item is edited in turn. */
export function impactOf(graph: Graph, causedBy: string): Impact[] {
  const impacts = new Map<string, Impact>();
  for (const { from, to, relation } of graph.edgesOf(causedBy)) {
    const [end, code] = from === causedBy ? (["from", to] as const) : (["to", from] as const);
    const doubt = RELATION_POLICY[relation].whenEdited[end];
    if (doubt && !impacts.has(code)) impacts.set(code, { code, causedBy, relation, doubt });
  }
  return [...impacts.values()];
}

/** Orders items so that each follows all that it rests on, however far up. A cycle is cut where it is met. */
export function upstreamFirst(graph: Graph, codes: readonly string[]): string[] {
  const restsOn = (code: string): string[] =>
    graph.edgesOf(code).flatMap((edge) => {
      const upstream = edge[RELATION_POLICY[edge.relation].upstream];
      return upstream === code ? [] : upstream;
    });
  const [wanted, seen, order] = [new Set(codes), new Set<string>(), [] as string[]];
  // A chain can be longer than the call stack is deep.
  const path: { readonly code?: string; readonly rest: string[] }[] = [{ rest: [...wanted].reverse() }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.rest.pop();
    if (next === undefined) {
      if (top.code !== undefined && wanted.has(top.code)) order.push(top.code);
      path.pop();
    } else if (seen.size < seen.add(next).size) path.push({ code: next, rest: restsOn(next).reverse() });
  }
  return order;
}
