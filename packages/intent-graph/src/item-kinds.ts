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
