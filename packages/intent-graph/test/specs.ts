import { CODE_PREFIXES, type Edge, type Item, type Spec } from "../src/index.js";
import type { ItemKind } from "../src/item-kinds.js";
import type { Relation } from "../src/relation-policy.js";

export const source = { file: "spec.md", line: 1 };
const KINDS = new Map(Object.entries(CODE_PREFIXES).map(([kind, prefix]) => [prefix, kind as ItemKind]));

export const item = (code: string, more: Partial<Item> = {}): Item => ({
  code,
  kind: KINDS.get(code.replace(/\d+/, ""))!,
  content: "a",
  source,
  ...more,
});

/** From words such as "AC1 verifies R1". */
export function edge(words: string): Edge {
  const [from, relation, to] = words.split(" ") as [string, Relation, string];
  return { from, to, relation };
}

export const specOf = (items: readonly (string | Item)[], edges: readonly (string | Edge)[] = []): Spec => ({
  format: "brunch",
  title: "Notes",
  items: items.map((each) => (typeof each === "string" ? item(each) : each)),
  edges: edges.map((each) => (typeof each === "string" ? edge(each) : each)),
  tasks: [],
  skipped: [],
  inferred: [],
});

/** R1 to Rn, each of which depends on the next. */
export function chainOf(length: number): Spec {
  const codes = Array.from({ length }, (_, index) => `R${index + 1}`);
  return specOf(
    codes,
    codes.slice(1).map((to, index): Edge => ({ from: codes[index]!, to, relation: "depends_on" })),
  );
}
