import { CODE_PREFIXES, type ItemKind } from "./item-kinds.js";

/** How one item bears on another. `depends_on` is about knowledge, never build order. */
export type Relation = "depends_on" | "derived_from" | "constrains" | "verifies" | "refines" | "rules_out";

/** The kinds that a relation may join, and what an edit to one end means for the other. */
interface RelationRule {
  readonly from: readonly ItemKind[];
  readonly to: readonly ItemKind[];
  /** The end that comes first: the other rests on it. */
  readonly upstream: "from" | "to";
  readonly whenEdited: { readonly from?: Doubt; readonly to?: Doubt };
}

/** Why an item needs another look. */
export type Doubt = "needs-confirming" | "may-be-superseded";

const ANY = Object.keys(CODE_PREFIXES) as readonly ItemKind[];

/** Which kinds each relation may join. `whenEdited` maps the end that was edited to the state of the other end. */
export const RELATION_POLICY: Readonly<Record<Relation, RelationRule>> = Object.freeze({
  depends_on: {
    from: ["decision", "assumption", "requirement", "criterion"],
    to: ["goal", "context", "constraint", "decision", "assumption", "requirement"],
    upstream: "to",
    whenEdited: { to: "needs-confirming" },
  },
  derived_from: {
    from: ["context", "constraint", "requirement", "criterion", "decision", "assumption"],
    to: ["goal", "term", "context", "constraint", "decision", "assumption", "requirement"],
    upstream: "to",
    whenEdited: { to: "may-be-superseded" },
  },
  constrains: {
    from: ["constraint", "invariant"],
    to: ["goal", "decision", "requirement", "criterion"],
    upstream: "from",
    whenEdited: { from: "needs-confirming" },
  },
  verifies: {
    from: ["criterion", "example"],
    to: ["requirement", "invariant", "criterion"],
    upstream: "to",
    whenEdited: { from: "needs-confirming", to: "needs-confirming" },
  },
  refines: { from: ANY, to: ANY, upstream: "to", whenEdited: { to: "may-be-superseded" } },
  rules_out: {
    from: ["goal", "constraint", "invariant", "decision", "requirement", "example"],
    to: ["goal", "context", "decision", "assumption", "requirement", "example"],
    upstream: "from",
    whenEdited: { from: "needs-confirming", to: "needs-confirming" },
  },
});
