import type { Item, Spec } from "./spec.js";

/** Whether an item still stands: it is neither removed nor shelved. */
export const isLive = ({ change, shelved }: Item): boolean => change !== "removed" && !shelved;

/** The code of each item that is ruled out, with the codes of the live items that rule it out. */
export function ruledOutIn({ items, edges }: Pick<Spec, "items" | "edges">): ReadonlyMap<string, readonly string[]> {
  const live = new Set(items.filter(isLive).map(({ code }) => code));
  const rulers = new Map<string, string[]>();
  for (const { from, to, relation } of edges)
    if (relation === "rules_out" && live.has(from)) rulers.set(to, [...(rulers.get(to) ?? []), from]);
  return rulers;
}
