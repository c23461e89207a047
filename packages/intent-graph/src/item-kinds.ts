/** What an item says: something to build, a way to check it, or knowledge that bears on both. */
export type ItemKind = keyof typeof CODE_PREFIXES;

/** Every kind of item, with the letters that start its codes. */
export const CODE_PREFIXES = Object.freeze({
  goal: "G",
  term: "T",
  context: "CTX",
  constraint: "CON",
  requirement: "R",
  criterion: "AC",
  decision: "D",
  assumption: "A",
  invariant: "I",
  example: "EX",
});

/** The heading of each kind, in the order in which the terminal and the page show them. */
export const KIND_HEADINGS: Readonly<Record<ItemKind, string>> = {
  goal: "Goals",
  term: "Terms",
  context: "Context",
  constraint: "Constraints",
  decision: "Decisions",
  assumption: "Assumptions",
  requirement: "Requirements",
  invariant: "Invariants",
  criterion: "Criteria",
  example: "Examples",
};
