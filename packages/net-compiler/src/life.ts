import type { Transition } from "@brunchkit/petri-net";

/** The budgets of a unit: returns to the test writer, returns to the code writer, and merge conflicts. */
export type Budget = "tests" | "code" | "conflict";

/** A way back to a writer. Each spends a token of its budget, and halts the unit when there is none. */
export const RETURNS = {
  "retry-tests": { budget: "tests", to: "write-tests" },
  "retry-code": { budget: "code", to: "write-code" },
  "conflict-in-tests": { budget: "conflict", to: "write-tests" },
  "conflict-in-code": { budget: "conflict", to: "write-code" },
} as const satisfies Record<string, { budget: Budget; to: string }>;

/**
 * Every step of a unit's life, and where each outcome leads. A step may also end with `halt`.
 * Steps are listed in rank order: every route leads down this list, or through a budget, so every life is finite.
 */
export const LIFE = {
  prepare: { lane: "mechanical", agent: false, routes: { "needs-tests": "write-tests", ready: "write-code" } },
  "write-tests": { lane: "mechanical", agent: true, routes: { written: "red" } },
  red: { lane: "mechanical", agent: false, routes: { ready: "write-code", refused: "retry-tests" } },
  "write-code": { lane: "mechanical", agent: true, routes: { written: "audit", disputed: "arbitrate" } },
  arbitrate: { lane: "semantic", agent: true, routes: { upheld: "retry-tests", overruled: "retry-code" } },
  audit: { lane: "mechanical", agent: false, routes: { passed: "green", failed: "retry-code" } },
  green: {
    lane: "mechanical",
    agent: false,
    routes: { passed: "gates", failed: "retry-code", "failed-in-tests": "retry-tests" },
  },
  gates: {
    lane: "mechanical",
    agent: false,
    routes: { passed: "ground", failed: "retry-code", "failed-in-tests": "retry-tests" },
  },
  ground: { lane: "semantic", agent: true, routes: { grounded: "probe" } },
  probe: { lane: "semantic", agent: false, routes: { passed: "examples", failed: "retry-code" } },
  examples: { lane: "semantic", agent: false, routes: { passed: "triage", failed: "retry-code" } },
  triage: { lane: "semantic", agent: false, routes: { review: "review", "no-review": "land" } },
  review: { lane: "semantic", agent: true, routes: { passed: "land", failed: "retry-code" } },
  land: {
    lane: "mechanical",
    agent: false,
    routes: {
      landed: "done",
      failed: "retry-code",
      "failed-in-tests": "retry-tests",
      conflict: "conflict-in-code",
      "conflict-in-tests": "conflict-in-tests",
    },
  },
} as const satisfies Record<string, { lane: Transition["lane"]; agent: boolean; routes: Record<string, string> }>;

/** The name of a step in a compiled net. Later versions may add steps. */
export type StepName = keyof typeof LIFE;

/** The outcomes that a compiled net routes for a step. */
export type StepOutcome<Step extends StepName> = Step extends StepName
  ? keyof (typeof LIFE)[Step]["routes"] | "halt"
  : never;

/** What a firing in a compiled net can mean for its unit. `exhausted` is a halt for want of budget. */
export type UnitSignal = "started" | "done" | "halted" | "exhausted" | "blocked";

export const STEP_NAMES = Object.keys(LIFE) as StepName[];
