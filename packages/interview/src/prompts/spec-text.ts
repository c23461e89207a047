import { bullets, data, paragraphs } from "@brunchkit/agent-host/prompt";
import { type Edge, type Item, RELATION_POLICY, type Spec } from "@brunchkit/intent-graph";
import type { Relation } from "@brunchkit/intent-graph/internal";

export function itemLine({ code, kind, content, checkability, polarity, change, done, shelved }: Item): string {
  const marks = [kind, checkability, polarity, change === "removed" && "to be removed", done && "done", shelved];
  return `${code} (${marks.filter(Boolean).join(", ")}): ${content}`;
}

export const edgeLine = ({ from, relation, to }: Edge): string => `${from} ${relation} ${to}`;

/** A whole spec. Past `maxBytes`, its middle is left out. */
export const theSpec = ({ title, items, edges }: Spec, maxBytes = 120_000): string =>
  items.length === 0
    ? "The spec has no items yet."
    : data("spec", [title, ...items.map(itemLine), ...edges.map(edgeLine)].filter(Boolean).join("\n"), maxBytes);

const MEANINGS: Readonly<Record<Relation, string>> = {
  depends_on: "the first holds only while the second does; never the order of building",
  derived_from: "the first exists because of the second",
  constrains: "the first limits how the second may be met",
  verifies: "the first checks the second; only an example verifies a criterion",
  refines: "the first says the second more exactly",
  rules_out: "the first excludes the second, which is then not built",
};

export const VOCABULARY = paragraphs(
  "Kinds of item:",
  bullets([
    "goal: an outcome that is wanted. term: a word and its meaning. context: a fact about the world or the code.",
    "constraint: a limit on any solution, a non-goal included. decision: a choice among real alternatives. assumption: a belief that could prove false.",
    "requirement: one thing that the product must do. invariant: something that must always hold.",
    "criterion: an observable check of a requirement. example: one concrete input and its outcome, with the `polarity` positive if it shows what must happen, and negative if it shows what must be refused or must not happen.",
  ]),
  "A criterion or an invariant has a `checkability`: automated if a program can check it, manual if only a person can, and unclear if nobody can as it is worded.",
  "Relations, each `from` one item `to` another:",
  bullets(
    (Object.keys(RELATION_POLICY) as Relation[]).map((name) => {
      const { from, to } = RELATION_POLICY[name];
      const ends = name === "refines" ? "Any kinds" : `From: ${from.join(", ")}. To: ${to.join(", ")}`;
      return `${name}: ${MEANINGS[name]}. ${ends}.`;
    }),
  ),
);

export const CHANGES = paragraphs(
  VOCABULARY,
  'Changes are made in order: `add`, `edit` (with the whole new `content`) and `remove` for items, `link` and `unlink` for relations. Give a new item a `ref` such as "new-1", by which later changes can name it. Where an item comes from the person\'s words, give those as `quote`, exactly; otherwise give none. Leave alone what is right already.',
);

export const COMPLETE =
  "Every requirement has a criterion that `verifies` it, and every criterion and invariant says its checkability. Every automated criterion has a positive and a negative example that `verifies` it: cases that are as alike as can be and fall on either side of it, with exact inputs and outcomes. Examples are kept from the agents who build, and test their work, so a criterion must not repeat them.";

export const THE_CODE =
  "Your folder holds a copy of the repository's last commit. Read it where that helps, and change nothing.";
