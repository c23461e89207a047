import { expect } from "vitest";
import type { PlanCheck } from "../src/check-plan.js";
import { editPlanText, type Finding, type Plan, type PlanEdit, readPlan } from "../src/index.js";

export const seeded = { seed: 20_261_225, numRuns: 300 };

export const slice = (id: string, more: object = {}) => ({
  id,
  epic_id: "e",
  definition: "Build it.",
  verification: [{ kind: "unit-test", target: "tests/unit.test.ts" }],
  ...more,
});

export const epic = (id: string, more: object = {}) => ({
  id,
  summary: "An epic",
  verification: [{ kind: "integration-test", target: "tests/whole.test.ts" }],
  ...more,
});

export const planOf = (slices: readonly unknown[], more: object = {}) => ({ epics: [epic("e")], slices, ...more });

export const YAML = `# Shortens links.
mode: brownfield
epics:
  - id: links
    summary: Short links für alle
slices:
  - id: store
    epic_id: links
    definition: |
      Keep links.
      Forget none.
    depends_on: []
    verification:
      - { kind: unit-test, target: tests/store.test.ts }
`;

export const codes = (result: { findings: readonly Finding[] }) => result.findings.map(({ code }) => code);

export function valid(result: PlanCheck): Plan {
  if (!result.ok) throw new Error(JSON.stringify(result.findings));
  return result.plan;
}

export function only(result: { findings: readonly Finding[] }): Finding {
  expect(result.findings).toHaveLength(1);
  return result.findings[0]!;
}

export const read = (value: unknown) => readPlan(JSON.stringify(value, null, 2));

/** A file after edits that must be accepted. */
export const editedText = (input: string, edits: readonly PlanEdit[]) => {
  const result = editPlanText(input, edits);
  if (!result.ok) throw new Error(`${JSON.stringify(result.findings)}\n${input}`);
  return result.text;
};
