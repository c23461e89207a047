import type { Unit } from "./units.js";

/** What the sizes of a unit's budgets follow from. */
export interface Limits {
  readonly maxRetries: number;
  readonly reReviews: number;
}

/** A light review is one pass, and one more after a blocker. */
export const DEFAULT_LIMITS: Limits = { maxRetries: 3, reReviews: 1 };

/** Every cap on how often a unit goes back, as the number of tokens that it starts with. */
const SIZES = {
  tests: ({ maxRetries }: Limits) => maxRetries,
  // An epic or the final check calls its code writer only after a failure, so it needs one more for as many attempts.
  code: ({ maxRetries }: Limits, kind: Unit["kind"]) => (kind === "slice" ? maxRetries : maxRetries + 1),
  conflict: ({ maxRetries }: Limits) => maxRetries,
  review: ({ reReviews }: Limits) => reReviews,
  // The step asks for this return only once, and lets the unit go on when it has been made.
  survivors: () => 1,
};

/** The name of a budget. */
export type Budget = keyof typeof SIZES;

/** The ways back to a writer. Each spends a token of its budget, and halts the unit when there is none. */
export const RETURNS = {
  "retry-tests": { budget: "tests", to: "write-tests" },
  "retry-code": { budget: "code", to: "write-code" },
  "conflict-in-tests": { budget: "conflict", to: "write-tests" },
  "conflict-in-code": { budget: "conflict", to: "write-code" },
  "strengthen-tests": { budget: "survivors", to: "write-tests" },
  "retry-review": { budget: "review", to: "retry-code" },
} as const satisfies Record<string, { budget: Budget; to: string }>;

export type ReturnName = keyof typeof RETURNS;

/** A number for every budget. */
export const forEachBudget = (of: (budget: Budget) => number): Record<Budget, number> =>
  Object.fromEntries((Object.keys(SIZES) as Budget[]).map((budget) => [budget, of(budget)])) as Record<Budget, number>;

/** The tokens that a unit of some kind starts with. */
export const budgetsOf = (limits: Limits, kind: Unit["kind"]): Record<Budget, number> =>
  forEachBudget((budget) => SIZES[budget](limits, kind));

export const isReturn = (place: string): place is ReturnName => Object.hasOwn(RETURNS, place);

/** Where a unit at this place comes to rest, and the budgets that it spends on the way. Any other place leads to itself. */
export function followReturns(place: string): { to: string; spends: Budget[] } {
  const spends: Budget[] = [];
  let to = place;
  while (isReturn(to)) {
    spends.push(RETURNS[to].budget);
    to = RETURNS[to].to;
  }
  return { to, spends };
}
